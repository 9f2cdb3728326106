// A lesson's exercise. The server marks each answer with the verifier.

import { ask, Latest } from "./api.js";
import { badge, el, refill } from "./dom.js";
import { Editor } from "./editor.js";
import { drawPicture } from "./picture.js";
import { drawPair, openLink, prose } from "./prose.js";

/** @import {Exercise, Lesson} from "./api.js" */
/**
 * The controls of one kind of task.
 * @typedef {{pair: Element, controls: Element[], editor?: Editor, box?: HTMLInputElement}} Form
 */

/** @param {() => void} onclick */
const checkButton = (onclick) => el("button", { id: "check-answer", className: "primary", type: "button", onclick }, "Check");

/**
 * @param {Exercise} exercise
 * @param {(answer: string) => void} submit
 * @returns {Form}
 */
function formFor({ task, pair }, submit) {
  if (task === "predict the verdict") {
    const choice = (/** @type {string} */ verdict) =>
      el("button", { id: `predict-${verdict}`, type: "button", onclick: () => submit(verdict) }, `It is ${verdict}`);
    return { pair: drawPair(pair), controls: ["valid", "invalid"].map(choice) };
  }
  if (task === "find an input") {
    const box = el("input", { id: "answer", size: 28, spellcheck: false, placeholder: "such as 1.0 or 0x3c00" });
    box.onkeydown = (event) => void (event.key === "Enter" && submit(box.value));
    const label = el("label", {}, "Arguments, between commas ", box);
    return { pair: drawPair(pair), controls: [label, checkButton(() => submit(box.value))], box };
  }
  const side = task === "mend the source" ? "source" : "target";
  const holder = el("div", { id: "mend" });
  const editor = new Editor(holder, side, () => editor.mark([]));
  const reset = () => void (editor.text = pair[side]);
  reset();
  const controls = [checkButton(() => submit(editor.text)), el("button", { type: "button", onclick: reset }, "Start again")];
  return { pair: drawPair(pair, { [side]: holder }), controls, editor };
}

/**
 * @param {Lesson} lesson
 * @param {() => void} passed
 */
export function drawExercise({ id, exercise }, passed) {
  const marking = new Latest();
  const feedback = el("p", { id: "feedback", role: "status" });
  const run = el("div", {});
  const solution = el("details", {}, el("summary", {}, "Answer"), prose(exercise.solution), openLink(exercise.pair));
  const form = formFor(exercise, submit);

  /** @param {string[]} inputs */
  function tryInputs(inputs) {
    if (form.box) submit((form.box.value = inputs.join(", ")));
  }

  /** @param {string} answer */
  function submit(answer) {
    marking.run(
      async (signal) => {
        const { correct, comment, picture } = await ask("mark", { lesson: id, answer }, signal);
        refill(feedback, correct ? badge("valid", "Right") : badge("invalid", "Not yet"), " ", comment);
        const title = picture?.matches ? "A run that matches" : "Counterexample";
        refill(run, picture && drawPicture(picture, { id: "exercise", title, changed: form.box && tryInputs }));
        if (correct) {
          solution.open = true;
          passed();
        }
      },
      ({ mistakes, message }) => {
        form.editor?.mark(mistakes);
        refill(feedback, badge("error", "Not checked"), " ", message);
      },
    );
  }

  return el(
    "section",
    { className: "exercise" },
    el("h2", {}, `Exercise: ${exercise.task}`),
    prose(exercise.question),
    el("div", { className: "card" }, form.pair, el("div", { className: "controls" }, ...form.controls)),
    feedback,
    run,
    solution,
  );
}
