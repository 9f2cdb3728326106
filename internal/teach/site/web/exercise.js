// A lesson's exercise. The verifier marks each answer.

import { ask, Latest } from "./api.js";
import { badge, el, fill } from "./dom.js";
import { Editor } from "./editor.js";
import { PictureView } from "./picture.js";
import { drawPair, openLink } from "./prose.js";
import { recall, remember } from "./storage.js";

/** @import {Exercise, Lesson} from "./api.js" */
/** @import {Prose} from "./prose.js" */
/**
 * The controls of one kind of task.
 * @typedef {{pair: Element, controls: Element[], editor?: Editor, box?: HTMLInputElement}} Form
 */
/**
 * What a form tells its exercise, and what it starts with.
 * @typedef {{submit: (answer: string) => void, edited: (answer: string) => void, draft: string | undefined}} Owner
 */

/** @param {() => void} onclick */
const checkButton = (onclick) => el("button", { id: "check-answer", className: "primary", type: "button", onclick }, "Check");

/**
 * @param {Exercise} exercise
 * @param {Owner} owner
 * @returns {Form}
 */
function formFor({ task, pair }, { submit, edited, draft }) {
  if (task === "predict the verdict") {
    const choice = (/** @type {string} */ verdict) =>
      el("button", { id: `predict-${verdict}`, type: "button", onclick: () => submit(verdict) }, `It is ${verdict}`);
    return { pair: drawPair(pair), controls: ["valid", "conditional", "invalid"].map(choice) };
  }
  if (task === "find an input") {
    const box = el("input", { id: "answer", value: draft ?? "", size: 28, spellcheck: false, placeholder: "such as 1.0 or 0x3c00" });
    box.onkeydown = (event) => void (event.key === "Enter" && submit(box.value));
    box.oninput = () => edited(box.value);
    const label = el("label", {}, "Arguments, between commas ", box);
    return { pair: drawPair(pair), controls: [label, checkButton(() => submit(box.value))], box };
  }
  const side = task === "mend the source" ? "source" : "target";
  const holder = el("div", { id: "mend" });
  const editor = new Editor(holder, side, () => edited(editor.text));
  editor.load(draft ?? pair[side]);
  const reset = () => edited((editor.text = pair[side]));
  const again = el("button", { id: "start-again", type: "button", onclick: reset, title: "Undo brings your text back" }, "Start again");
  return { pair: drawPair(pair, { [side]: holder }), controls: [checkButton(() => submit(editor.text)), again], editor };
}

/**
 * An answer in the making, kept between visits for as long as the exercise stays the same.
 * @param {Lesson} lesson
 */
function draftOf({ id, exercise: { task, pair } }) {
  const [key, stamp] = [`draft:${id}`, JSON.stringify([task, pair.source, pair.target])];
  const stored = recall(key);
  return {
    text: stored?.startsWith(stamp) ? stored.slice(stamp.length) : undefined,
    keep: (/** @type {string} */ text) => remember(key, stamp + text),
  };
}

/**
 * @param {Lesson} lesson
 * @param {Prose} prose
 * @param {() => void} passed
 */
export function drawExercise(lesson, prose, passed) {
  const { task, question, pair } = lesson.exercise;
  const marking = new Latest();
  const draft = draftOf(lesson);
  const feedback = el("p", { id: "feedback", role: "status" });
  const asked = prose(question);
  const solution = el("details", {}, el("summary", {}, "Answer"), prose(lesson.exercise.solution), openLink(pair));
  const form = formFor(lesson.exercise, { submit, edited, draft: draft.text });
  const { box } = form;
  const picture = new PictureView("exercise", box && ((inputs) => submit((box.value = inputs.join(", ")))));

  /**
   * Clears the mark, which was given to another answer.
   * @param {string} answer
   */
  function edited(answer) {
    draft.keep(answer);
    marking.stop();
    form.editor?.mark([]);
    fill(Object.assign(feedback, { ariaBusy: "false" }));
    picture.clear();
  }

  /** @param {string} answer */
  function submit(answer) {
    feedback.ariaBusy = "true";
    const say = (/** @type {Element} */ mark, /** @type {string} */ text) => fill(Object.assign(feedback, { ariaBusy: "false" }), mark, " ", text);
    return marking.run(
      async (signal) => {
        const grade = await ask("mark", { lesson: lesson.id, answer }, signal);
        say(grade.correct ? badge("valid", "Right") : badge("invalid", "Not yet"), grade.comment);
        if (grade.picture) picture.show(grade.picture, grade.picture.outcome === "differs" ? "Counterexample" : "A run that is allowed");
        else picture.clear();
        if (grade.correct) {
          solution.open = true;
          passed();
        }
      },
      ({ mistakes, message }) => {
        form.editor?.mark(mistakes);
        say(badge("error", "Not checked"), message);
        picture.clear();
      },
    );
  }

  const model = pair.nan && el("p", { id: "exercise-model", className: "aside" }, `This exercise is under the ${pair.nan} NaN model.`);
  return el(
    "section",
    { className: "exercise" },
    el("h2", { id: `section-exercise-${task.replaceAll(" ", "-")}`, tabIndex: -1 }, `Exercise: ${task}`),
    asked,
    model,
    el("div", { className: "card" }, form.pair, el("div", { className: "controls" }, ...form.controls)),
    feedback,
    picture.element,
    solution,
  );
}
