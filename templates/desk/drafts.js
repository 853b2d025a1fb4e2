// The desk works without this. It keeps what was typed, under the form that it was typed in, until that form has been carried out.
const TYPED = "form[data-form=drafts] :is(textarea, input[type=text])";
const keyOf = (field) => `${field.form.getAttribute("action")} ${field.form.getAttribute("id")} ${field.name}`;
const keep = (field, sent) => sessionStorage.setItem(keyOf(field), JSON.stringify({ text: field.value, sent }));

const done = document.querySelector("[data-done]")?.dataset.done;
for (const [key, draft] of Object.entries(sessionStorage)) {
  if (done && JSON.parse(draft).sent === done) sessionStorage.removeItem(key);
}

const fields = [...document.querySelectorAll(TYPED)];
for (const field of fields) {
  const draft = JSON.parse(sessionStorage.getItem(keyOf(field)));
  if (draft) field.value = draft.text;
  else if ("ownZone" in field.dataset && !field.value) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (draft?.text) field.closest("details")?.setAttribute("open", "");
  field.addEventListener("input", () => keep(field));
}
addEventListener("submit", ({ target }) => {
  for (const field of fields) if (field.form === target) keep(field, target.elements.once.value);
});

// A page that Back brings out of the browser's memory shows how things once stood.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
