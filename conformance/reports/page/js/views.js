// From the address to what is shown: the overview, a run, one of its families, or every difference.

const panels = await unpack("panels");
const scrolls = new Map();
let shownPlace = null, shownList = null;

function showPlace(run, family) {
  const step = (state, label) => [html("span", {}, "›"), html("a", { href: addressOf(state) }, label)];
  const markup = run && panels[listing.runs.indexOf(run)];
  byId("trail").replaceChildren(html("a", { href: "#" }, "Overview"), ...(run && family ? step({ run: run.key }, run.label) : []));
  // The templates have escaped this markup.
  byId("panel").innerHTML = markup && Object.hasOwn(markup, family) ? markup[family] : "";
}

function render() {
  const { case: id, change, ...state } = readAddress();
  const named = runsNamed(state.run), difference = id && named.map((run) => differences.find((d) => d.id === id && d.run === run)).find(Boolean);
  if (state.runs) delete state.run;
  const run = state.run && (difference?.run ?? named[0]), atHome = !run && !state.runs;
  const place = atHome ? "" : addressOf({ runs: state.runs, run: run?.key, family: state.family });
  const moved = place !== shownPlace, refiltered = addressOf(state) !== shownList;
  if (moved) scrolls.set(shownPlace, scrollY);
  if (viewer.open && !id && !change) viewer.close();
  byId("home").hidden = !atHome;
  byId("detail").hidden = atHome;
  byId("unknown").hidden = !state.run || Boolean(run);
  if (!atHome && moved) showPlace(run, state.family ?? "");
  if (!atHome && refiltered) showList(state, run);
  [shownPlace, shownList] = [place, addressOf(state)];
  document.title = [id, run?.label, "scikit-learn compatibility report"].filter(Boolean).join(" · ");

  const section = atHome && byId(location.hash.slice(1));
  const filtered = [...CHOICES, "q"].some((name) => state[name]);
  if (section) section.scrollIntoView();
  else if (filtered && refiltered && !form.contains(document.activeElement)) {
    byId("differences").scrollIntoView();
    byId("differences").querySelector("h2").focus();
  } else if (moved) {
    scrollTo(0, atHome ? scrolls.get(place) ?? 0 : 0);
    if (!atHome) byId("detail").querySelector("h2").focus({ preventScroll: true });
  }
  if (id) openCase(difference ? caseSubject(difference) : null, id);
  else if (change) openCase(listing.changes[change] ? changeSubject(Number(change)) : null, `Change ${change}`);
}

// Tab goes from name to name, and the arrow keys go along a row.
for (const cell of document.querySelectorAll(".overview .cell")) cell.tabIndex = -1;
byId("home").addEventListener("keydown", (event) => {
  const step = !event.altKey && !event.metaKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key], row = event.target.closest(".overview tr");
  if (!step || !row) return;
  const links = [...row.querySelectorAll("a")].filter((link) => link.offsetParent);
  links[links.indexOf(event.target) + step]?.focus();
});

history.scrollRestoration = "manual";
addEventListener("hashchange", render);
render();
document.body.dataset.ready = "";
