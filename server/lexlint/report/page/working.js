// The link to lexlint, in a page that `lexlint review` serves. In a report that was sent, `working` is null.
// One request at a time takes what has been decided, and brings how things stand. See web/routes.py.
export const working = JSON.parse(document.getElementById("working")?.textContent ?? "null");

const visit = `sync?page=${Math.random().toString(36).slice(2)}`;
// By the id of its place, each answer that lexlint does not have yet, with the fields of that place.
const unsent = new Map();
let [unremembered, wake, afterStoring, lastTouch, lastCurrent] = [{}, null, null, -Infinity, 0];

// Undefined where nothing has changed since the page was made.
export function workingAnswer({ id }) {
  const answer = unsent.has(id) ? unsent.get(id).answer : working.answers[id];
  return answer && { verdict: answer.verdict, approval: answer.approval };
}

export function sendAnswer({ home, id, fields }, answer) {
  unsent.set(id, { item: { file: home.file, ...fields }, answer });
  wake?.();
}

export function sendToRemember(key, value) {
  working.remembered[key] = unremembered[key] = value;
  wake?.();
}

export function goOnceStored(address) {
  afterStoring = () => location.assign(address);
  wake?.();
}

// It waits for the answer, so that the rest of the page need not know what has arrived. See page_data.py.
export function fetchDetails(from, places) {
  const query = new URLSearchParams([["edition", working.edition], ["from", from], ...places.map((each) => ["place", each])]);
  const request = new XMLHttpRequest();
  request.open("GET", `details?${query}`, false);
  request.send();
  return request.status === 200 ? JSON.parse(request.responseText) : [];
}

function asSavedFile(changes) {
  const file = { ...working.saved, decisions: [], withdrawn: [] };
  for (const { item: { declined, ...item }, answer } of changes.values()) {
    if (answer) file.decisions.push({ ...item, ...(answer.verdict === "intended" && { declined }), ...answer });
    else file.withdrawn.push({ ...item, verdict: "intended" }, { ...item, verdict: "mistake" });
  }
  return file;
}

// Nothing more can be decided until what is in hand can be stored.
function showTrouble(problem) {
  const dialog = document.getElementById("trouble");
  const link = dialog.querySelector("a");
  dialog.querySelector(".cause").textContent = problem ?? "";
  dialog.classList.toggle("stopped", !problem);
  link.parentElement.hidden = !unsent.size;
  if (dialog.open) return;
  link.href = URL.createObjectURL(new Blob([JSON.stringify(asSavedFile(unsent))], { type: "application/json" }));
  dialog.onkeydown = (event) => event.stopPropagation();
  dialog.showModal();
}

async function exchange() {
  const [sent, remembered] = [new Map(unsent), unremembered];
  unremembered = {};
  const body = { view: working.view, saves: working.saves, remembered, ...(sent.size && { decided: asSavedFile(sent) }) };
  const answered = fetch(visit, { method: "POST", body: JSON.stringify(body) }).then((response) => response.json());
  const state = await answered.catch(() => null);
  if (!state?.edition) return showTrouble(state?.problem);
  document.getElementById("trouble").close();
  for (const [id, change] of sent) {
    working.answers[id] = change.answer;
    if (unsent.get(id) === change) unsent.delete(id);
  }
  Object.assign(working.answers, state.answers);
  Object.assign(working, { saves: state.saves, stage: state.stage, share: state.share });
  dispatchEvent(new CustomEvent("synced", { detail: { hasOthers: Boolean(state.answers) } }));
  if (unsent.size) return true;
  // The list waits for a pause in the keys before it changes, but not for long.
  if (state.edition === working.edition) lastCurrent = performance.now();
  const isMidKey = performance.now() - lastTouch < 2000 && performance.now() - lastCurrent < 4000;
  const isBusy = document.querySelector(".typing, .corrections") || isMidKey;
  if (afterStoring) afterStoring();
  else if (state.edition !== working.edition && !isBusy) {
    dispatchEvent(new Event("leaving"));
    location.reload();
  } else return false;
  await new Promise((resolve) => setTimeout(resolve, 3000));
}

async function keepInTouch() {
  for (;;) {
    if (await exchange()) continue;
    const isHurried = document.getElementById("stage") || working.lacksDetails || afterStoring;
    await new Promise((resolve) => setTimeout((wake = resolve), isHurried ? 100 : 1000));
  }
}

if (working) {
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, (event) => (lastTouch = event.timeStamp), true);
  addEventListener("pagehide", () => navigator.sendBeacon(`${visit}&leaving`));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());
  addEventListener("synced", () => {
    for (const each of document.querySelectorAll("#stage")) each.textContent = `${working.stage || "Opening"}…`;
    for (const each of document.querySelectorAll("#share")) each.value = working.share;
    for (const each of document.querySelectorAll("#busy")) each.hidden = !working.stage;
  });
  keepInTouch();
}
