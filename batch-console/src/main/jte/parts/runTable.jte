@import io.nightshift.console.internal.Executions
@import io.nightshift.console.internal.pages.Page
@import io.nightshift.explore.*
@param Page page
@param java.util.List<ExecutionSummary> executions
@param boolean brief = false
<div class="scroll">
<table>
  <thead><tr><th>Run</th><th>Status</th><th>Parameters</th><th>Started</th><th class="n">Took</th><th class="n">Written</th>@if(!brief)<th class="n">Skipped</th>@endif</tr></thead>
  <tbody>
  @for(ExecutionSummary execution : executions)
    <tr>
      <td class="nowrap"><a href="${page.run(execution.executionId())}">${brief ? "" : execution.jobName()} #${execution.executionId()}</a></td>
      <td>
        @template.parts.status(Page.word(execution))
        @if(!execution.failures().isEmpty() && execution.status() == jakarta.batch.runtime.BatchStatus.COMPLETED)<span class="tag">a step failed</span>@endif
      </td>
      <td>@template.parts.parameters(execution)</td>
      <td class="nowrap">${page.time(execution.startedAt())}</td>
      <td class="n">${Page.duration(execution.duration())}</td>
      <td class="n">${Page.number(Executions.total(execution, Counts::written))}</td>
      @if(!brief)<td class="n">${Page.number(Executions.total(execution, Counts::skipped))}</td>@endif
    </tr>
  @endfor
  </tbody>
</table>
</div>
