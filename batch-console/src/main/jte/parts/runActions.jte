@import io.nightshift.console.internal.Executions
@import io.nightshift.console.internal.pages.*
@param Page page
@param RunModel run
@param ParameterForm form
!{String self = page.run(run.execution().executionId());}
@if(page.operator() && run.isLive())
  <form method="post" action="${self}/stop"><button>Stop</button></form>
@elseif(page.operator() && run.isUnfinished())
  <button popovertarget="abandon">Abandon…</button>
  <form id="abandon" popover method="post" action="${self}/abandon" class="card fields">
    <h2>Abandon this instance?</h2>
    <p class="muted">It can then never be resumed. What it has committed stays.</p>
    <button class="danger">Abandon for good</button>
  </form>
  @if(run.offered())
    <button popovertarget="changes">Restart with changes…</button>
    <form id="changes" popover method="post" action="${self}/restart" class="card fields">
      <h2>Restart with changes</h2>
      <label>Begin at
        <select name="from">
          <option value="">The last checkpoint</option>
          @for(Graph.Box box : run.graph().boxes())
            @if(!box.decision())<option value="${box.id()}" selected="${box.id().equals(form.typed("from"))}">The start of ${box.id()}</option>@endif
          @endfor
        </select>
        <small>From the start of a step, it and the later steps do again what they have already committed.</small>
      </label>
      @template.parts.fields(specs = run.job().parameters().stream().filter(spec -> !spec.isIdentifying()).toList(), form = form, inherited = Executions.parameters(run.execution()))
      <button class="primary">Restart like this</button>
    </form>
  @endif
  @if(run.job() != null)<form method="post" action="${self}/restart"><button class="primary">Restart</button></form>@endif
@endif
