@import io.nightshift.console.internal.pages.*
@param Page page
@param NightChart night
!{Timeline line = night.timeline(); var ticks = line.ticks(page.zone());}
@if(night.jobs().isEmpty())
  <p class="empty">Nothing ran in this time.</p>
@else
  <div class="chart">
    <span></span>
    <svg aria-hidden="true">
      @for(var tick : ticks)<text x="${line.x(tick)}" y="20">${page.format(tick, line.tickPattern())}</text>@endfor
    </svg>
    @for(var job : night.jobs().entrySet())
      <a href="${page.job(job.getKey())}">${job.getKey()}</a>
      <svg role="group" aria-label="Runs of ${job.getKey()}">
        @for(var tick : ticks)<line x1="${line.x(tick)}" x2="${line.x(tick)}" y2="100%"/>@endfor
        @for(var run : job.getValue())
          <a href="${page.run(run.executionId())}">
            <title>#${run.executionId()} ${Page.word(run)}, ${page.time(run.startedAt())}, ${Page.duration(run.duration())}</title>
            <rect class="bar ${Page.word(run)}" x="${line.x(run.startedAt())}" width="${line.width(run.startedAt(), run.duration())}" y="7" height="18" rx="3"/>
          </a>
        @endfor
      </svg>
    @endfor
  </div>
  <p class="legend">
    @for(String word : new String[] {"completed", "running", "failed", "stopped"})@template.parts.status(word)@endfor
    @if(!night.complete())<span class="muted">There are too many runs to draw; the earliest are left out.</span>@endif
  </p>
@endif
