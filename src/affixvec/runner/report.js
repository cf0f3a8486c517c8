const PAGE = 200;  // wrong answers shown at a time
const byId = id => document.getElementById(id);
const dataOf = id => JSON.parse(byId(id).textContent);
const folded = text => text.normalize("NFC").replace(/[’ʼ]/g, "'").replace(/İ/g, "i").toLowerCase();
const termsOf = box => folded(box.value).split(/\s+/).filter(Boolean);
const number = n => n.toLocaleString("en");

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);  // strings stay text
  return made;
}

// After Back, a browser refills the fields once the page is there, and sends no event for it.
function watch(form, update) {
  form.addEventListener("input", () => update());
  form.addEventListener("submit", event => event.preventDefault());
  addEventListener("pageshow", () => setTimeout(update));
  update();
}

function wrongAnswers(form) {
  const {words, categories, questions, runs} = dataOf(`${form.id}-data`);
  const {embedding, method, protocol, category, search} = form.elements;
  const [count, body, more] = ["count", "rows", "more"].map(part => byId(`${form.id}-${part}`));

  function update(most = PAGE) {
    const among = runs.filter(run => run.embedding === embedding.value && run.method === method.value);
    const run = among.find(run => run.protocol === protocol.value) ?? among[0];
    if (!run) {
      count.value = `${method.value} was not run on ${embedding.value}.`;
      body.replaceChildren();
      more.hidden = true;
      return;
    }
    const chosen = category.selectedIndex - 1, terms = termsOf(search);
    const total = counts => chosen < 0 ? counts.reduce((a, b) => a + b) : counts[chosen];
    const rows = run.wrong
      .filter(([question]) => chosen < 0 || questions[question][0] === chosen)
      .map(([question, ...given]) => {
        const [section, ...asked] = questions[question];
        return [...categories[section], ...[...asked, ...given].map(i => words[i])];
      });
    const found = rows.filter(row => terms.every(term => folded(row.join(" ")).includes(term)));
    const wrong = total(run.asked) - total(run.right);
    count.value = [
      `${run.method} under ${run.protocol} gets ${number(wrong)} of ${number(total(run.asked))} questions wrong.`,
      run.protocol !== protocol.value && "It learns nothing, so it has no other protocol.",
      rows.length < wrong && `The page holds ${number(rows.length)} of them.`,
      terms.length && `${number(found.length)} match the search.`,
    ].filter(Boolean).join(" ");
    body.replaceChildren(...found.slice(0, most).map(([name, , a, b, c, expected, answer, rule]) => {
      const cells = [[`${a} : ${b} :: ${c}`, element("br"), element("small", name)], [expected], [answer || "(none)"], [rule]];
      const row = element("tr", ...cells.map(cell => element("td", ...cell)));
      row.lastChild.className = "roomy";
      return row;
    }));
    more.hidden = found.length <= most;
    more.onclick = () => update(most + 5 * PAGE);
  }
  watch(form, update);
}

function lookUp(form) {
  const lexicons = Object.entries(dataOf("lexicons")).map(([name, {words, paradigms, segments}]) => {
    const split = lines => lines.map(line => line.split(" "));
    const all = split(paradigms);
    return {
      name, words,
      paradigm: new Map(all.flatMap(row => row.slice(1).map(form => [form, row]))),
      segments: new Map(split(segments).map(([word, ...parts]) => [word, parts])),
    };
  });
  const rows = [...byId("rules").tBodies[0].rows];
  const texts = rows.map(row => folded([...row.cells].map(cell => cell.textContent).join(" ")));
  const changes = rows.map(row => [...row.dataset.rule.matchAll(/<([^,]*),([^>]*)>/g)]);

  // -ness is a suffix and un- a prefix. Any other term may stand anywhere in a row.
  function matches(term, i) {
    const side = rows[i].dataset.side, has = (change, affix) => change.slice(1).includes(affix);
    if (/^-\p{L}/u.test(term)) return side !== "prefix" && has(changes[i].at(-1), term.slice(1));
    if (/\p{L}-$/u.test(term)) return ["prefix", "both"].includes(side) && has(changes[i][0], term.slice(0, -1));
    return texts[i].includes(term) || rows[i].dataset.tag === term;
  }

  function describe(word, {name, words, paradigm, segments}) {
    const [lemma, ...forms] = paradigm.get(word) ?? [];
    if (!lemma) return element("p", `“${word}” is not among the ${number(words)} words of ${name} on this page. The commands affixvec forms and affixvec segments take any word.`);
    const facts = {Lemma: lemma, Forms: forms.join(", "), Segments: (segments.get(word) ?? [word]).join(" + ")};
    return element("p", element("b", `${word} (${name})`), ...Object.entries(facts).flatMap(([key, value]) => [element("br"), `${key}: ${value}`]));
  }

  watch(form, () => {
    const terms = termsOf(form.elements.search);
    const words = terms.filter(term => /^[\p{L}\p{M}']+$/u.test(term));
    byId("word").replaceChildren(...words.flatMap(word => lexicons.map(lexicon => describe(word, lexicon))));
    const shown = rows.filter((row, i) => !(row.hidden = !terms.every(term => matches(term, i))));
    byId("rule-count").value = `${number(shown.length)} of ${number(rows.length)} rules`;
  });
}

document.querySelectorAll("form.wrong").forEach(wrongAnswers);
lookUp(byId("look-up"));
