// Keeps a player's step, and holds every way of changing it.

import { createStepBar } from "./bar.js";
import { createClock } from "./clock.js";
import { element } from "./dom.js";
import { createStops } from "./stops.js";

const LONGEST_TRIP = 450; // milliseconds for which a mark travels
const SHARE_TRAVELLING = 0.9; // of the time between two steps

export function createStepper(root, screen) {
  const back = () => go(step - 1);
  const next = () => go(step + 1);
  const scrub = (to) => go(to, 0);
  const bar = createStepBar(root, { back, next, playOrPause, jump, scrub });
  const asking = element("div", root, { class: "hanoi-asking" });
  const clock = createClock(bar.interval, playOneStep);
  const keys = {
    ArrowLeft: back,
    ArrowRight: next,
    Home: () => scrub(0),
    End: () => scrub(scene.length - 1),
    " ": playOrPause,
  };
  let scene, stops, step;

  const lastReachable = () => Math.min(scene.last, stops.furthest());
  const jumpOn = (key) => scene.jumps.find(([, shortcut]) => shortcut === key);

  // Every way of moving comes through here, so none can pass an open question.
  function show(to, duration = 0) {
    step = Math.max(0, Math.min(to, lastReachable()));
    root.dataset.step = step;
    screen.show(step, duration, { aloud: !clock.isRunning() });
    bar.showStep(step);
    stops.showFor(step);
  }

  function go(to, duration = LONGEST_TRIP) {
    const from = step;
    pause();
    show(to, duration);
    stops.pointAt(step, { focus: step === from });
  }

  function jump(key) {
    const [, , destinations] = jumpOn(key);
    go(destinations[step] ?? step);
  }

  function pause() {
    clock.stop();
    bar.showPlaying(false);
  }

  function playOrPause() {
    if (clock.isRunning()) return stopPlaying();
    if (step === scene.length - 1) show(0);
    clock.start();
    bar.showPlaying(true);
  }

  function playOneStep() {
    show(step + 1, Math.min(LONGEST_TRIP, SHARE_TRAVELLING * bar.interval()));
    if (step === lastReachable() || !root.isConnected) stopPlaying();
  }

  function stopPlaying() {
    pause();
    show(step, LONGEST_TRIP);
    stops.pointAt(step, { focus: false });
  }

  function actionFor(key) {
    return jumpOn(key.toLowerCase()) ? () => jump(key.toLowerCase()) : keys[key];
  }

  // Answers a press of a presenter's clicker, and says whether there was anything for it to do.
  function click(direction) {
    const to = step + direction;
    const question = direction > 0 && stops.openAt(step);
    if (question) question.settle();
    else if (0 <= to && to < scene.length) go(to);
    else return false;
    return true;
  }

  function reset() {
    pause();
    stops.reopen();
    show(scene.start);
  }

  // Another layout of the same scene has the same number, and keeps the step and the answers.
  function load(nextScene) {
    const isSame = nextScene.number === scene?.number;
    scene = nextScene;
    pause();
    bar.load(scene);
    if (!isSame) stops = createStops(asking, scene.questions);
    show(isSame ? step : scene.start);
  }

  function clear() {
    pause();
    scene = stops = undefined;
  }

  const hasBar = bar.isShown;
  return { load, show, scrub, click, reset, clear, actionFor, hasBar, step: () => step };
}
