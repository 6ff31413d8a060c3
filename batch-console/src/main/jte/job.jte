@import io.nightshift.console.internal.pages.*
@import io.nightshift.explore.ExecutionSummary
@import io.nightshift.operations.*
@param Page page
@param JobDescription job
@param boolean offered
@param ParameterForm form
@param Trend trend
@param java.util.List<ExecutionSummary> recent
@param java.util.List<Schedule> schedules
@template.parts.layout(page = page, title = job.name(), section = "Jobs", body = @`
  <div class="title"><div><h1>${job.name()}</h1><p class="muted">${job.description()}</p></div></div>
  @if(job.problem() != null)<p class="alert">${job.problem()}</p>@endif
  <div class="columns">
    <div id="history" class="stack" data-live>
      <section class="card">
        <h2>Duration
          @if(trend.usual() != null)<small>usually ${Page.duration(trend.usual())}, at most ${Page.duration(trend.longest())}</small>@endif
        </h2>
        @if(trend.executions().isEmpty())
          <p class="empty">It has not run yet.</p>
        @else
          <svg class="trend" role="group" aria-label="Durations of the latest runs, oldest first">
            @for(int i = 0; i < trend.executions().size(); i++)
              !{ExecutionSummary run = trend.executions().get(i);}
              <a href="${page.run(run.executionId())}">
                <title>#${run.executionId()} ${Page.word(run)}, ${page.time(run.startedAt())}, ${Page.duration(run.duration())}</title>
                <rect class="bar ${Page.word(run)}" x="${trend.x(i)}" width="${trend.width()}" y="${trend.y(run.duration())}" height="${trend.height(run.duration())}" rx="2"/>
              </a>
            @endfor
            @if(trend.usual() != null)<line x2="100%" y1="${trend.y(trend.usual())}" y2="${trend.y(trend.usual())}"/>@endif
          </svg>
        @endif
      </section>
      @if(!recent.isEmpty())
        <section class="card">
          <h2>Latest runs</h2>
          @template.parts.runTable(page = page, executions = recent, brief = true)
          <p class="more"><a href="${page.base()}runs?job=${Page.encode(job.id())}">All runs</a></p>
        </section>
      @endif
    </div>
    <div class="stack">
      <section class="card">
        <h2>Start</h2>
        @if(!page.operator())
          <p class="empty">Your role is read-only.</p>
        @elseif(!offered)
          <p class="empty">This job takes a path on the server. To start it from here, add it to the setting <code>remote-jobs</code>.</p>
        @else
          <form method="post" action="${page.job(job.name())}/start" class="fields">
            @template.parts.fields(specs = job.parameters(), form = form)
            @if(job.parameters().isEmpty())
              <label><span>Parameters <small>name=value, one a line</small></span><textarea name="parameters" rows="3">${form.typed("parameters")}</textarea></label>
            @endif
            <label class="check"><input type="checkbox" name="next" checked="${!form.typed("next").isEmpty()}"> Make the next instance if this one is over</label>
            <button class="primary">Start</button>
          </form>
        @endif
      </section>
      @if(!schedules.isEmpty())
        <section class="card">
          <h2>Started by</h2>
          <ul class="list">
            @for(Schedule schedule : schedules)
              <li>
                <div class="row"><a href="${page.base()}schedules?schedule=${Page.encode(schedule.name())}">${schedule.name()}</a><span class="when">${schedule.next() == null ? "" : page.relative(schedule.next())}</span></div>
                <p class="cause"><code>${schedule.rule()}</code></p>
              </li>
            @endfor
          </ul>
        </section>
      @endif
    </div>
  </div>
`)
