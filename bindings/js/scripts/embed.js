// `node embed.js FOLDER NAME` writes NAME_bg.wasm as NAME-bytes.js, which `unpackModule` reads.

import { readFileSync, writeFileSync } from "node:fs";

import { deflateAsync } from "@gfx/zopfli";

const [folder, name] = process.argv.slice(2);
// Zopfli's deflate is a twentieth smaller than zlib's.
const packed = await deflateAsync(readFileSync(`${folder}/${name}_bg.wasm`), { numiterations: 3 });
const text = Buffer.from(packed).toString("base64");
writeFileSync(`${folder}/${name}-bytes.js`, `export default "${text}";\n`);
