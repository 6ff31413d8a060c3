@import io.nightshift.console.internal.Executions
@import io.nightshift.console.internal.pages.*
@import io.nightshift.explore.ExecutionSummary
@import io.nightshift.operations.*
@import java.util.List
@param Page page
@param List<ExecutionSummary> unfinished
@param List<Firing> troubled
@param List<Schedule> broken
@param List<ExecutionSummary> running
@param List<Firing> waiting
@param List<Schedule> coming
@param NightChart night
!{int troubles = unfinished.size() + troubled.size() + broken.size();}
@template.parts.layout(page = page, title = "Overview", section = "Overview", body = @`
  <div id="verdict" class="title" data-live>
    <div>
      <h1>${troubles == 0 ? "All is well" : troubles == 1 ? "One thing needs you" : troubles + " things need you"}</h1>
      <p class="muted">${running.size()} running, ${waiting.size()} waiting@if(!coming.isEmpty()), next start ${page.relative(coming.get(0).next())}@endif</p>
    </div>
  </div>
  <div id="board" class="board" data-live>
    <section class="card">
      <h2>Needs attention</h2>
      <ul class="list">
        @for(Schedule schedule : broken)
          <li><div class="row">@template.parts.status("broken")<a href="${page.base()}schedules">${schedule.name()}</a></div><p class="cause">${schedule.problem()}</p></li>
        @endfor
        @for(Firing firing : troubled)
          <li>
            <div class="row">@template.parts.status(firing.isOpen() ? "late" : "refused")<a href="${page.base()}schedules?schedule=${Page.encode(firing.schedule())}">${firing.schedule()}</a><span class="when">${page.relative(firing.dueAt())}</span></div>
            <p class="cause">${firing.isOpen() ? "It has missed its deadline." : firing.note()}</p>
          </li>
        @endfor
        @for(ExecutionSummary execution : unfinished)
          <li>
            <div class="row">
              @template.parts.status(Page.word(execution))
              <a href="${page.run(execution.executionId())}">${execution.jobName()} #${execution.executionId()}</a>
              <span class="when">${page.relative(execution.endedAt())}</span>
            </div>
            @if(Executions.cause(execution) != null)<p class="cause">${Executions.cause(execution)}</p>@endif
            @template.parts.parameters(execution)
          </li>
        @endfor
      </ul>
      @if(troubles == 0)<p class="empty">No run is failed or stopped.</p>@endif
      @if(unfinished.size() > 9)<p class="more"><a href="${page.base()}runs?status=unfinished">All unfinished runs</a></p>@endif
    </section>
    <div class="stack">
      <section class="card">
        <h2>Running</h2>
        <ul class="list">
          @for(ExecutionSummary execution : running)
            <li>
              <div class="row">
                @template.parts.status(Page.word(execution))
                <a href="${page.run(execution.executionId())}">${execution.jobName()} #${execution.executionId()}</a>
                <span class="when">${Page.duration(execution.duration())}</span>
              </div>
              @template.parts.pace(execution)
            </li>
          @endfor
        </ul>
        @if(running.isEmpty())<p class="empty">Nothing is running.</p>@endif
      </section>
      <section class="card">
        <h2>Up next</h2>
        <ul class="list">
          @for(Firing firing : waiting.subList(Math.max(0, waiting.size() - 5), waiting.size()))
            <li>
              <div class="row">@template.parts.status("waiting")<a href="${page.job(firing.job())}">${firing.job()}</a><span class="when">due ${page.relative(firing.dueAt())}</span></div>
              @if(firing.note() != null)<p class="cause">${firing.note()}</p>@endif
            </li>
          @endfor
          @for(Schedule schedule : coming.stream().limit(6).toList())
            <li class="row"><a href="${page.job(schedule.job())}">${schedule.job()}</a><span class="muted">${page.time(schedule.next())}</span><span class="when">${page.relative(schedule.next())}</span></li>
          @endfor
        </ul>
        @if(coming.isEmpty() && waiting.isEmpty())<p class="empty">Nothing is scheduled.</p>@endif
      </section>
    </div>
  </div>
  <section id="day" class="card" data-live>
    <h2>The last 24 hours</h2>
    @template.parts.chart(page = page, night = night)
  </section>
`)
