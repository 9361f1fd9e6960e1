// `node embed.js FOLDER NAME` writes NAME_bg.wasm as NAME-bytes.js, which `unpackModule` reads.

import { readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";

const [folder, name] = process.argv.slice(2);
const packed = deflateRawSync(readFileSync(`${folder}/${name}_bg.wasm`), { level: 9 });
writeFileSync(`${folder}/${name}-bytes.js`, `export default "${packed.toString("base64")}";\n`);
