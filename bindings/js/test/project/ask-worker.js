// The message is sent at once, while the worker is still loading.

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) =>
  document.body.appendChild(document.createElement("samp")).append(data);
worker.postMessage("1.3..4.22.4..3.1");
