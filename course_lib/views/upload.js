// Sends files in pieces, because Jupyter drops the connection on one message over 10 MiB.
const PIECE = 4_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.multiple = model.get("multiple");
  input.style.font = "inherit";
  const label = document.createElement("label");
  label.style.fontSize = "var(--jp-widgets-font-size)";
  const status = document.createElement("span");
  label.append("Upload ", input, status);
  el.append(label);

  const tell = (message, buffers) =>
    new Promise((answered) => {
      model.on("msg:custom", function once() {
        model.off("msg:custom", once);
        answered();
      });
      model.send(message, undefined, buffers);
    });

  input.addEventListener("change", async () => {
    const files = [...input.files];
    if (!files.length) return;
    const size = files.reduce((sum, file) => sum + file.size, 0);
    input.disabled = true;
    status.textContent = " Waiting for Python…";
    try {
      await tell({ step: "begin", size });
      if (size > model.get("limit")) return;
      let sent = 0;
      for (const file of files) {
        await tell({ step: "file", name: file.name });
        for (let start = 0; start < file.size; start += PIECE) {
          const piece = await file.slice(start, start + PIECE).arrayBuffer();
          sent += piece.byteLength;
          await tell({ step: "piece" }, [piece]);
          status.textContent = ` ${Math.round((100 * sent) / size)}%`;
        }
      }
      await tell({ step: "end" });
    } catch {
      await tell({ step: "failed" });
    } finally {
      // A file's name can be its owner's, and this may be on a projector.
      input.value = "";
      input.disabled = false;
      status.textContent = "";
    }
  });
}

export default { render };
