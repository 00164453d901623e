import { element, show } from "./dom.ts";
import { draftOf, isEdited, keep, lastTitle, originalOf, titleOfShared, titles } from "./drafts.ts";
import { Editor } from "./editor.ts";
import { fillForm, readForm, setUpForm } from "./form.ts";
import { type Job, jobOf, linkOf } from "./job.ts";
import { Runner } from "./runner.ts";

/** Safari lets a page change its address only about ten times a second. */
const ADDRESS_DELAY_MS = 200;

const menu = element<HTMLSelectElement>("examples");
const editor = new Editor(element("model"), JSON.parse(element("routines").textContent!), onChange);
const readJob = (): Job => readForm(editor.text);
const runner = new Runner(editor, readJob);

let title = "";
let addressTimer: ReturnType<typeof setTimeout> | undefined;

function updateAddress(): void {
  clearTimeout(addressTimer);
  history.replaceState(title, "", `#${linkOf(readJob())}`);
}

function onChange(): void {
  keep(title, readJob());
  for (const option of Array.from(menu.options)) {
    option.text = `${option.value}${isEdited(option.value) ? " (edited)" : ""}`;
  }
  element("reset").disabled = !isEdited(title);
  show("copied", "");
  runner.refresh();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(updateAddress, ADDRESS_DELAY_MS);
}

function open(chosen: string, job: Job = draftOf(chosen)): void {
  if (chosen !== title) runner.clear();
  menu.value = title = chosen;
  fillForm(job);
  editor.open(title, job.model);
  onChange();
}

/** Opens what the address names, and runs nothing. After a reload, that is the draft, which may be newer. */
function openAddress(): void {
  let [chosen, fault] = [titles().find((each) => each === history.state && isEdited(each)), ""];
  try {
    const shared = jobOf(location.hash.slice(1));
    chosen ??= shared && titleOfShared(shared);
  } catch (error) {
    fault = (error as Error).message;
  }
  menu.replaceChildren(...titles().map((each) => new Option(each, each)));
  open(chosen ?? lastTitle());
  if (fault) show("error", fault);
}

async function copy(text: string, done: string, byHand: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    show("copied", done);
  } catch {
    show("copied", byHand);
  }
}

setUpForm();
menu.onchange = () => open(menu.value);
element("reset").onclick = () => {
  open(title, originalOf(title));
  runner.clearError();
  menu.focus();
};
element("settings").oninput = onChange;
element("form").onsubmit = (event) => {
  event.preventDefault();
  runner.run();
};
document.onkeydown = ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) element("run").click();
};
element("stop").onclick = () => {
  runner.stop();
  element("run").focus();
};
element("download").onclick = () => runner.download();
element("copy-link").onclick = () => {
  updateAddress();
  copy(location.href, "The link is copied.", "Copy the link from the address bar.");
};
element("copy-code").onclick = () => {
  element<HTMLDetailsElement>("program").open = true;
  copy(element("code").textContent!, "The program is copied.", "Copy the program from below.");
};
addEventListener("hashchange", openAddress);

openAddress();
runner.start();
