// JupyterLab loads an extension by calling init and get on this object.
// Writing it out spares the project a build step.
{
  const plugin = new URL("plugin.js", document.currentScript.src);
  (window._JUPYTERLAB ??= {})["hanoi-edu-slides"] = {
    init() {},
    async get() {
      const module = await import(plugin);
      return () => ({ __esModule: true, default: module.default });
    },
  };
}
