// Fills a page with a random form or list in one UI kit's classes, and reports where everything ended up.
// kits.py supplies the words and the icons.
({ kit, phrases, icons }) => {
  const pick = (list) => list[Math.floor(Math.random() * list.length)];
  const chance = (share) => Math.random() < share;
  const between = (low, high) => low + Math.random() * (high - low);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const marked = (element, kind, name = "") => Object.assign(element, { mark: { kind, name } });
  const words = () => make("span", {}, pick(phrases));
  const row = (...children) =>
    make("div", { style: `display:flex;align-items:center;gap:${between(18, 30)}px;margin:${between(8, 26)}px 0;justify-content:${pick(["start", "space-between"])}` }, ...children);

  const icon = () => {
    const { name, url, aspect } = pick(icons);
    const side = between(13, 28) / Math.max(aspect, 1);
    const style = `flex:none;display:inline-block;height:${side}px;width:${side * aspect}px;background:currentColor;mask:url(${url}) 0 0/100% 100%`;
    return marked(make("i", { style }), "icon", name);
  };
  const toggle = (type) => {
    const asSwitch = type === "checkbox" && kit.switch && chance(0.4);
    const input = make("input", { type, checked: chance(0.5), className: kit.toggle ?? "", role: asSwitch ? "switch" : null });
    input.style.cssText = `flex:none;margin:0;float:none;zoom:${pick([1, 1, 1.3, 1.7])}`;
    marked(input, asSwitch ? "switch" : type, input.checked ? "on" : "off");
    const parts = [make("span", { className: asSwitch ? kit.switch : "", style: "padding:0;display:flex" }, input), words()];
    const line = row(...(chance(0.7) ? parts : parts.reverse()));
    line.style.gap = `${between(4, 14)}px`;
    return line;
  };
  const button = () => marked(make("button", { className: pick(kit.buttons), disabled: chance(0.08), style: `white-space:nowrap;${kit.padded && chance(0.6) ? `padding:${between(4, 14)}px ${between(8, 30)}px;font-size:1em` : ""}` }, words()), "button");
  const field = () => {
    const input = make("input", { className: kit.field ?? "", [pick(["value", "placeholder", "title"])]: pick(phrases) });
    if (kit.padded && chance(0.6)) input.style.cssText = `width:${between(50, 92)}%;padding:${between(3, 12)}px;font-size:1em`;
    return make("div", { style: "margin:12px 0" }, chance(0.6) ? make("div", {}, words()) : "", marked(input, "input"));
  };
  const parts = [
    () => toggle("checkbox"),
    () => toggle(pick(["checkbox", "radio", "radio"])),
    () => row(button(), chance(0.5) ? button() : ""),
    () => row(words(), button()),
    field,
    field,
    () => row(words(), marked(make("input", { type: "range", value: between(0, 100), className: kit.slider ?? "" }), "slider")),
    () => row(icon(), words(), icon()),
    () => make(pick(["h1", "h2", "h3"]), { className: kit.heading ?? "" }, words()),
    () => make("p", {}, Array.from({ length: between(2, 10) }, () => pick(phrases)).join(" ")),
    () => row(make("a", { href: "#" }, pick(phrases)), make("a", { href: "#" }, pick(phrases))),
  ];

  const theme = chance(0.25) ? "dark" : "light";
  Object.assign(document.documentElement.dataset, { theme, bsTheme: theme });
  document.documentElement.style.colorScheme = theme;
  document.body.style.cssText = `padding:${between(0, 20)}px;overflow:hidden;font-size:${between(13, 21)}px;font-family:${pick(["sans-serif", "serif", "Arial", "Roboto", "DejaVu Sans", "monospace"])};accent-color:${pick(["auto", "auto", `hsl(${between(0, 360)} 70% 45%)`])}`;
  document.body.replaceChildren(...Array.from({ length: 18 }, () => pick(parts)()));

  const pen = document.createElement("canvas").getContext("2d");
  const ink = (text, style, left, baseline) => {
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const size = pen.measureText(text);
    const y = baseline(size);
    return { kind: "text", box: [left - size.actualBoundingBoxLeft, y - size.actualBoundingBoxAscent, left + size.actualBoundingBoxRight, y + size.actualBoundingBoxDescent] };
  };
  const marks = [];
  for (const element of document.body.querySelectorAll("*")) {
    const style = getComputedStyle(element);
    const { left, top, right, bottom } = element.getBoundingClientRect();
    if (element.mark) {
      const middle = (top + bottom) / 2;
      marks.push({ ...element.mark, box: element.type === "range" ? [left, middle - 11, right, middle + 11] : [left, top, right, bottom] });
    }
    if (element.type === "text" && (element.value || element.placeholder)) {
      const start = left + parseFloat(style.paddingLeft) + parseFloat(style.borderLeftWidth);
      const line = ink(element.value || element.placeholder, style, start, (size) => (top + bottom + size.fontBoundingBoxAscent - size.fontBoundingBoxDescent) / 2);
      line.box[2] = Math.min(line.box[2], right - parseFloat(style.paddingRight));
      marks.push(line);
    }
    for (const node of [...element.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE)) {
      const lines = new Map();
      const range = new Range();
      [...node.data].forEach((character, i) => {
        range.setStart(node, i);
        range.setEnd(node, i + 1);
        const box = range.getBoundingClientRect();
        if (!box.width) return;
        const line = lines.get(box.top) ?? { left: box.left, text: "" };
        lines.set(box.top, { ...line, text: line.text + character });
      });
      for (const [lineTop, line] of lines) marks.push(ink(line.text.trimEnd(), style, line.left, (size) => lineTop + size.fontBoundingBoxAscent));
    }
  }
  return marks;
};
