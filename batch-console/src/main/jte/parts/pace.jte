@import io.nightshift.console.internal.pages.Pace
@import io.nightshift.explore.ExecutionSummary
@param ExecutionSummary execution
@for(Pace pace : Pace.of(execution))
  <div class="pace">
    <strong>${pace.step().name()}</strong><span class="muted">${pace.text()}</span>
    @if(pace.share() != null)<progress aria-label="Progress of ${pace.step().name()}" value="${pace.share()}"></progress>@endif
  </div>
@endfor
