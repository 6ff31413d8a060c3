@import gg.jte.Content
@import io.nightshift.console.internal.pages.Page
@param Page page
@param String title
@param String section
@param boolean live = true
@param Content body
<!DOCTYPE html>
<html lang="en">
<head>
  @template.parts.head(title = title)
  <link rel="stylesheet" href="${page.base()}assets/console.css">
  <script defer src="${page.base()}assets/console.js"></script>
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header>
  @template.parts.brand(base = page.base())
  <nav aria-label="Sections">
    @for(String name : new String[] {"Overview", "Runs", "Jobs", "Night", "Schedules"})
      <a href="${page.base()}${name.equals("Overview") ? "" : name.toLowerCase(java.util.Locale.ROOT)}" aria-current="${name.equals(section) ? "page" : "false"}">${name}</a>
    @endfor
  </nav>
  <span id="stale" role="status" hidden>Not up to date: no answer from the server</span>
  @if(!page.operator())<span class="role">Read-only</span>@endif
  @if(page.signsOut())<form method="post" action="${page.base()}logout"><button class="quiet">Sign out</button></form>@endif
</header>
<main id="main" tabindex="-1" data-refresh="${String.valueOf(live && page.problem() == null)}">
  @if(page.problem() != null)<p class="alert" role="alert">${page.problem().getMessage()}</p>@endif
  ${body}
</main>
<footer>${page.database()} · times in ${page.zone().getId()}</footer>
</body>
</html>
