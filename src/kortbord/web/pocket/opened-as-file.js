// A browser loads no modules from a file, so this plain script says what to do, in every language.

if (location.protocol === "file:") {
  // `client_files.py` puts the translations at the top of this script.
  const t = (/** @type {string} */ text) => [text, ...Reflect.get(globalThis, "texts")[text]];
  const panel = Object.assign(document.createElement("main"), { className: "dead-end panel" });
  for (const textContent of t(
    "Kortbord cannot run from a file. Put this whole folder on a website with https, such as GitHub Pages, and open that address once. After that it needs no network.",
  ))
    panel.append(Object.assign(document.createElement("p"), { textContent }));
  document.body.prepend(panel);
}
