// Serves a folder of static files to this machine. As a program it takes the folder and a port.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {Record<string, string | undefined>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** @param {string} folder @param {number} port 0 takes any that is free. */
export async function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing a URL resolves its `..`, so the path stays in the folder.
      const path = new URL(`http://localhost${request.url}`).pathname.replace(/\/$/, "/index.html");
      const body = await readFile(join(folder, path));
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
    } catch {
      response.writeHead(404).end("not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${address.port}/`, close };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { url } = await serve(process.argv[2], Number(process.argv[3]));
  console.log(`The page is at ${url} until you press Ctrl-C.`);
}
