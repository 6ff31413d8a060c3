@import io.nightshift.console.internal.Executions
@import io.nightshift.console.internal.pages.*
@import io.nightshift.explore.*
@import io.nightshift.operations.LogLine
@param Page page
@param RunModel run
@param ParameterForm form
!{ExecutionSummary execution = run.execution(); Timeline line = run.timeline();}
@template.parts.layout(page = page, title = execution.jobName() + " #" + execution.executionId(), section = "Runs", live = run.isLive(), body = @`
  <div class="title">
    <div id="heading" data-live>
      <h1><a href="${page.job(execution.jobName())}">${execution.jobName()}</a> <span class="muted">#${execution.executionId()}</span> @template.parts.status(Page.word(execution))</h1>
      <p class="muted">
        Started ${page.time(execution.startedAt())} · ${Page.duration(execution.duration())} · ${execution.owner()}
        @if(execution.exitStatus() != null && !execution.exitStatus().equals(execution.status().name()))· exit status ${execution.exitStatus()}@endif
      </p>
    </div>
    <div id="actions" class="actions" data-live>@template.parts.runActions(page = page, run = run, form = form)</div>
  </div>
  <div id="causes" class="stack" data-live>
    @for(Failure failure : execution.failures())
      <section class="card failure">
        <h2>${failure.step() == null ? "The job failed" : "Step " + failure.step() + (failure.partition() == null ? "" : ", partition " + failure.partition() + ",") + " failed"}</h2>
        <p>${failure.message()}</p>
        @if(failure.stackTrace() != null)<details><summary>Stack trace</summary><pre tabindex="0">${failure.stackTrace()}</pre></details>@endif
      </section>
    @endfor
    @if(Executions.isNoop(execution))<p class="card empty">Its instance was already complete, so no step ran.</p>@endif
  </div>
  @if(!Executions.isNoop(execution))
    <section class="card">
      <h2>Flow</h2>
      <div id="flow" class="scroll" tabindex="0" data-live>@template.parts.graph(run)</div>
      <div id="pace" data-live>@template.parts.pace(execution)</div>
    </section>
    <section id="steps" class="card scroll" data-live>
      <table>
        <thead><tr><th>Step</th><th>Status</th><th class="n">Read</th><th class="n">Written</th><th class="n">Filtered</th><th class="n">Skipped</th><th class="n">Took</th><th>Time line</th></tr></thead>
        <tbody>
        @for(StepSummary step : execution.steps())
          <tr>
            <th scope="row">
              ${step.name()}
              @if(step.earlier().read() > 0)<small>resumed after ${Page.number(step.earlier().read())} items</small>@endif
              @if(step.counts().retries() > 0)<small>${Page.number(step.counts().retries())} retries</small>@endif
              @for(var note : step.notes().entrySet())<small>${note.getValue() == 0 ? "" : Page.number(note.getValue()) + " "}${note.getKey()}</small>@endfor
            </th>
            @template.parts.stepCells(step = step, line = line)
          </tr>
          @for(StepSummary partition : step.partitions())
            <tr class="partition">
              <th scope="row">partition ${partition.partition()} @if(RunModel.isSlowest(partition, step))<span class="tag">slowest</span>@endif</th>
              @template.parts.stepCells(step = partition, line = line)
            </tr>
          @endfor
        @endfor
        </tbody>
      </table>
    </section>
  @endif
  <div class="columns">
    <div class="stack">
      <section id="rejects" class="card scroll" data-live>
        <h2>Rejected items</h2>
        @if(run.rejects().items().isEmpty())
          <p class="empty">None.</p>
        @else
          <ul class="list">
            @for(Reject reject : run.rejects().items())
              <li>
                <div class="row"><strong>${reject.position()}</strong><span class="cause">${reject.cause()}</span><span class="when">${reject.step()}, ${Page.word(reject.phase())}</span></div>
                @if(reject.content() != null)<pre>${reject.content()}</pre>@endif
              </li>
            @endfor
          </ul>
        @endif
        @if(run.rejects().next() != null)<p class="more"><a href="${run.rejects().next()}#rejects">More rejected items</a></p>@endif
      </section>
      <section id="log" class="card" data-live>
        <h2>Log</h2>
        @for(LogLine logged : run.log().items())
          <div class="logged"><span class="muted">${page.format(logged.time(), "HH:mm:ss")} ${logged.level()} ${logged.step()}</span><span>${logged.message()}</span></div>
        @endfor
        @if(run.log().items().isEmpty())<p class="empty">The job has logged nothing.</p>@endif
        @if(run.log().next() != null)<p class="more"><a href="${run.log().next()}#log">Later lines</a></p>@endif
      </section>
    </div>
    <div class="stack">
      <section id="parameters" class="card">
        <h2>Parameters</h2>
        <dl>@for(var parameter : Executions.parameters(execution).entrySet())<dt>${parameter.getKey()}</dt><dd>${parameter.getValue()}</dd>@endfor</dl>
        @if(execution.parameters().isEmpty())<p class="empty">None.</p>@endif
      </section>
      <section id="attempts" class="card" data-live>
        <h2>Attempts at instance ${execution.instanceId()}</h2>
        <ul class="list">
          @for(ExecutionSummary attempt : run.attempts())
            <li class="row">@template.parts.status(Page.word(attempt))<a href="${page.run(attempt.executionId())}">#${attempt.executionId()}</a><span class="when">${page.time(attempt.startedAt())}</span></li>
          @endfor
        </ul>
      </section>
    </div>
  </div>
`)
