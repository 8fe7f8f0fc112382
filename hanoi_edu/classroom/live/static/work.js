// Keeps a student's work in the browser, says so, and offers a newer edition of the lesson.

const KEPT = "Your work is saved in this browser only. Download it to keep it or hand it in.";
const NEWER = "This lesson has a newer edition. It opens as a second copy, and this one stays.";
const PUBLISHED = "hanoi_edu_published"; // metadata: the name and edition that a lesson came with
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const SAVE_AFTER = 1000; // milliseconds
const SITE = new URL("..", import.meta.url);

// The lesson as the site has it now. The student's copy hides that from JupyterLite.
export async function published(model) {
  const name = model.getMetadata(PUBLISHED)?.name;
  if (!name) return undefined;
  const reply = fetch(new URL(`files/${encodeURIComponent(name)}`, SITE), { cache: "no-cache" });
  return reply.then((file) => file.json()).catch(() => undefined);
}

export async function keepWork(app, { context, model }, original) {
  const sources = () => JSON.stringify(model.sharedModel.cells.map((cell) => cell.source));
  const opened = sources();
  let edited = false;
  let saving;

  // A lesson that is only read is not saved, so it follows the site, and two tabs do not clash.
  async function save() {
    edited ||= sources() !== opened;
    saving = undefined;
    if (edited) await context.save();
    else model.dirty = false;
  }

  function download() {
    const file = new Blob([model.toString()], { type: "application/x-ipynb+json" });
    create("a", { href: URL.createObjectURL(file), download: context.localPath }).click();
  }

  async function openNewer(lesson) {
    const { contents } = app.serviceManager;
    const { name, edition } = lesson.metadata[PUBLISHED];
    const path = name.replace(/\.ipynb$/, `-${edition.slice(0, 6)}.ipynb`);
    const copy = () => contents.save(path, { type: "notebook", format: "json", content: lesson });
    await save();
    await contents.get(path, { content: false }).catch(copy);
    location.search = new URLSearchParams({ path });
  }

  saveWithoutLiveViews(model);
  model.contentChanged.connect(() => (saving ??= setTimeout(save, SAVE_AFTER)));
  const index = create("a", { href: new URL("../index.html", SITE), textContent: "All lessons" });
  addNotice(app, KEPT, "Download", download).prepend(index);
  const lesson = await original;
  if (lesson && lesson.metadata[PUBLISHED].edition !== model.getMetadata(PUBLISHED).edition) {
    addNotice(app, NEWER, "Open the newer edition", () => openNewer(lesson));
  }
}

// A live view dies with its kernel. Without it, the still that is behind it shows.
function saveWithoutLiveViews(model) {
  const whole = model.toJSON.bind(model);
  model.toJSON = () => {
    const notebook = structuredClone(whole());
    for (const { data } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
      delete data?.[WIDGET_VIEW];
    }
    return notebook;
  };
}

function addNotice(app, text, label, onclick) {
  const notice = create("div", { className: "hanoi-notice", role: "status" });
  notice.append(create("span", { textContent: text }));
  notice.append(create("button", { textContent: label, onclick }));
  app.shell.node.before(notice);
  app.shell.fit();
  return notice;
}

function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
