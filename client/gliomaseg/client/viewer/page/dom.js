export const $ = (selector) => document.querySelector(selector);

/** Strings among the children become text nodes, so names and headers never become markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Mark the one button in a group whose value this is. */
export function press(group, value) {
  for (const button of $(group).querySelectorAll("button[value]")) {
    button.ariaPressed = button.value === value;
  }
}

let toastTimer;

export function toast(message, { error = false, seconds = error ? 15 : 6 } = {}) {
  Object.assign($("#toast"), { textContent: message, className: error ? "error" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), seconds * 1000);
}

/** Call back with a file input's files, even if the same ones are chosen twice. */
export function onPicked(input, action) {
  $(input).onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) action(files);
  };
}
