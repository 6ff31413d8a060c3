// Keeps the parts marked data-live up to date by fetching the page again. Everything else works without it.
const main = document.querySelector('main');
const stale = document.getElementById('stale');
const shown = new Map([...document.querySelectorAll('[data-live]')].map(part => [part.id, part.innerHTML]));

function replace(part, html) {
  const selection = getSelection();
  const inUse = part.querySelector(':popover-open, details[open]') || (!selection.isCollapsed && selection.containsNode(part, true));
  if (html === shown.get(part.id)) return true;
  if (inUse) return false;
  const focused = part.contains(document.activeElement) && document.activeElement.getAttribute('href');
  part.innerHTML = html;
  shown.set(part.id, html);
  if (focused) part.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({preventScroll: true});
  return true;
}

// Returns whether there will be more to show.
async function refresh() {
  const response = await fetch(location.href, {signal: AbortSignal.timeout(20000)});
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  const replaced = [...fresh.querySelectorAll('[data-live]')].map(part => replace(document.getElementById(part.id), part.innerHTML));
  return fresh.querySelector('main').dataset.refresh === 'true' || replaced.includes(false);
}

async function follow() {
  // A run's page is followed closely, since somebody is waiting for it.
  const pause = document.getElementById('pace') ? 1000 : 3000;
  for (let more = main.dataset.refresh === 'true'; more;) {
    await new Promise(resolve => setTimeout(resolve, pause));
    if (document.hidden) continue;
    try {
      more = await refresh();
      stale.hidden = true;
    } catch {
      stale.hidden = false;
    }
  }
}

follow();
