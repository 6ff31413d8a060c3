@import io.nightshift.console.internal.Slice
@import io.nightshift.console.internal.pages.Page
@import io.nightshift.operations.*
@param Page page
@param java.util.List<Schedule> schedules
@param Slice<Firing> firings
@param String chosen
!{var timed = schedules.stream().filter(schedule -> schedule.next() != null).toList();}
@template.parts.layout(page = page, title = "Schedules", section = "Schedules", body = @`
  <div class="title">
    <h1>Schedules and triggers</h1>
    @if(page.operator() && !timed.isEmpty())<div class="actions"><button popovertarget="backfill">Backfill…</button></div>@endif
  </div>
  <form id="backfill" popover method="post" action="${page.base()}schedules/backfill" class="card fields">
    <h2>Backfill</h2>
    <p class="muted">Runs a schedule's firings for past days, in order. Those that have run are left alone.</p>
    <label>Schedule <select name="schedule">@for(Schedule schedule : timed)<option selected="${schedule.name().equals(chosen)}">${schedule.name()}</option>@endfor</select></label>
    <label>First day <input type="date" name="from" required></label>
    <label>Last day <input type="date" name="to" required></label>
    <button class="primary">Queue the firings</button>
  </form>
  <section id="rules" class="card scroll" data-live>
    @if(schedules.isEmpty())
      <p class="empty">There are none. Add <code>schedule.NAME.job</code> and <code>schedule.NAME.cron</code> to the settings.</p>
    @else
      <table>
        <thead><tr><th>Name</th><th>Job</th><th>Fires</th><th>Next</th></tr></thead>
        <tbody>
        @for(Schedule schedule : schedules)
          <tr>
            <td class="nowrap"><a href="${page.base()}schedules?schedule=${Page.encode(schedule.name())}">${schedule.name()}</a></td>
            <td class="nowrap"><a href="${page.job(schedule.job())}">${schedule.job()}</a></td>
            <td><code>${schedule.rule()}</code>@if(schedule.problem() != null)<p class="cause">@template.parts.status("broken") ${schedule.problem()}</p>@endif</td>
            <td class="nowrap">@if(schedule.next() != null)${page.time(schedule.next())} <span class="muted">${page.relative(schedule.next())}</span>@endif</td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
  </section>
  <section id="firings" class="card scroll" data-live>
    <h2>Firings <small>${chosen}</small></h2>
    @if(firings.items().isEmpty())
      <p class="empty">Nothing has fired yet.</p>
    @else
      <table>
        <thead><tr><th>Due</th><th>Name</th><th>Status</th><th>Run</th><th>Note</th></tr></thead>
        <tbody>
        @for(Firing firing : firings.items())
          <tr>
            <td class="nowrap">${page.time(firing.dueAt())}</td>
            <td class="nowrap">${firing.schedule()}</td>
            <td class="nowrap">@template.parts.status(Page.word(firing))@if(firing.late())<span class="tag">missed its deadline</span>@endif</td>
            <td class="nowrap">@if(firing.executionId() != null)<a href="${page.run(firing.executionId())}">${firing.job()} #${firing.executionId()}</a>@endif</td>
            <td class="muted">${firing.note() == null && firing.resumes() > 0 ? "Resumed after a crash." : firing.note()}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
    @if(firings.next() != null)<p class="more"><a href="${firings.next()}">Earlier firings</a></p>@endif
  </section>
`)
