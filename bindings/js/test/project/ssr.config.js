export default { build: { ssr: "server.js" }, ssr: { noExternal: true } };
