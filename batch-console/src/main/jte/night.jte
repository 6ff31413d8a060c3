@import io.nightshift.console.internal.pages.*
@import java.time.format.DateTimeFormatter
@param Page page
@param java.time.LocalDate day
@param NightChart night
@template.parts.layout(page = page, title = "Night", section = "Night", body = @`
  <div class="title">
    <div>
      <h1>The night of ${DateTimeFormatter.ofPattern("EEEE d MMMM uuuu", java.util.Locale.ENGLISH).format(day)}</h1>
      <p class="muted">Every run from that noon to the next</p>
    </div>
    <form class="actions">
      <a class="button" href="?date=${day.minusDays(1).toString()}">Earlier</a>
      <a class="button" href="?date=${day.plusDays(1).toString()}">Later</a>
      <input type="date" name="date" aria-label="Date" value="${day.toString()}" required>
      <button>Show</button>
    </form>
  </div>
  <section id="night" class="card" data-live>@template.parts.chart(page = page, night = night)</section>
`)
