// The content of a user's file.

/** The library leaves gzip to the browser, and takes any bytes for text. @param {Blob} file */
export async function contentOf(file) {
  if (file.type.startsWith("image/") || file.type === "application/pdf") {
    throw new Error(
      "this is a picture, and the page reads only text: type the puzzle in, or paste its digits",
    );
  }
  const start = new Uint8Array(await file.slice(0, 1024).arrayBuffer());
  if (start[0] === 0x1f && start[1] === 0x8b) {
    const unpacked = new Response(file.stream().pipeThrough(new DecompressionStream("gzip")));
    return unpacked.arrayBuffer().catch(() => {
      throw new Error("the file's gzip data is damaged or cut short");
    });
  }
  const isUtf16 = start[0] >= 0xfe && start[1] >= 0xfe;
  if (start.includes(0) && !isUtf16) {
    throw new Error("this file is not text: save it as plain text or CSV, in UTF-8");
  }
  return file.arrayBuffer();
}
