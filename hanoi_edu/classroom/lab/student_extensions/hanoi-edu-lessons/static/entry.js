// JupyterLab loads an extension by calling init and get on this object. Writing it out spares the
// project a build step.
{
  const plugin = new URL("plugin.js", document.currentScript.src);
  let shared;

  // One of JupyterLab's own modules, which it shares with its extensions.
  async function borrow(name) {
    const [version] = Object.values(shared[name]);
    return (await version.get())();
  }

  (window._JUPYTERLAB ??= {})["hanoi-edu-lessons"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const made = await (await import(plugin)).makePlugin(borrow);
      return () => ({ __esModule: true, default: made });
    },
  };
}
