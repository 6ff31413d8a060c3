@import io.nightshift.console.internal.Executions
@import io.nightshift.console.internal.pages.Page
@import io.nightshift.explore.ExecutionSummary
@param ExecutionSummary execution
<span class="chips">
  @for(var parameter : Executions.parameters(execution).entrySet().stream().limit(3).toList())
    <span class="chip" title="${parameter.getKey()}=${parameter.getValue()}"><span class="muted">${parameter.getKey()}</span> ${Page.brief(parameter.getValue())}</span>
  @endfor
  @if(execution.parameters().size() > 3)<span class="muted">+${execution.parameters().size() - 3}</span>@endif
</span>
