import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * Serves a folder on loopback, to any origin, as a plain web host would. What is put in `pages` is served too, and
 * `requests` lists the paths that were asked for.
 */
export async function serve(folder, { headers = {}, types = TYPES } = {}) {
  const [pages, requests] = [new Map(), []];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    if (path === "/favicon.ico") return response.writeHead(204).end();
    requests.push(path);
    const body = pages.get(path) ?? (await readFile(join(folder, path)).catch(() => undefined));
    const type = types[extname(path)] ?? "text/plain";
    response.writeHead(body === undefined ? 404 : 200, {
      "Content-Type": type,
      "Access-Control-Allow-Origin": "*",
      ...headers,
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    pages,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
