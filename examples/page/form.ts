// The fields beside the editor.

import { element, make } from "./dom.ts";
import {
  type Job,
  MOST_PARAMETERS,
  type Parameter,
  PARAMETER_TYPES,
  type ParameterType,
  SETTINGS,
} from "./job.ts";

const TEXT = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

function addRow({ name, type, value }: Parameter): HTMLElement {
  const remove = make("button", { type: "button", ariaLabel: "Remove this parameter" }, "×");
  const row = make(
    "div",
    { className: "parameter" },
    make("input", { ...TEXT, value: name, ariaLabel: "Parameter's name", placeholder: "name" }),
    make("input", {
      ...TEXT,
      value,
      ariaLabel: `Value of ${name || "the parameter"}`,
      placeholder: "value",
    }),
    make(
      "select",
      { ariaLabel: "Parameter's type" },
      ...PARAMETER_TYPES.map((each) => new Option(each, each, false, each === type)),
    ),
    remove,
  );
  remove.onclick = () => {
    row.remove();
    element("add").focus();
    element("add").dispatchEvent(new Event("input", { bubbles: true }));
  };
  return element("parameters").appendChild(row);
}

export function setUpForm(): void {
  element("add").onclick = () => {
    if (element("parameters").children.length >= MOST_PARAMETERS) return;
    addRow({ name: "", type: "f32", value: "" }).querySelector("input")!.focus();
  };
}

export function fillForm(job: Job): void {
  element("parameters").replaceChildren();
  job.parameters.forEach(addRow);
  for (const id of SETTINGS) element(id).value = job[id];
  element("reproducible").checked = job.reproducible;
}

export function readForm(model: string): Job {
  const parameters = Array.from(element("parameters").children, (row) => {
    const [name, value, type] = Array.from(
      row.children,
      (field) => (field as HTMLInputElement).value,
    );
    return { name, value, type: type as ParameterType };
  });
  const [paths, seed, sobol, quantiles] = SETTINGS.map((id) => element(id).value);
  return {
    model,
    parameters,
    paths,
    seed,
    sobol,
    quantiles,
    reproducible: element("reproducible").checked,
  };
}
