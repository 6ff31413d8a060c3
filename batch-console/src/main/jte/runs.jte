@import io.nightshift.console.internal.*
@import io.nightshift.console.internal.pages.Page
@param Page page
@param Search search
@param Slice<io.nightshift.explore.ExecutionSummary> found
@param java.util.List<io.nightshift.operations.JobDescription> jobs
@template.parts.layout(page = page, title = "Runs", section = "Runs", body = @`
  <div class="title"><h1>Runs</h1></div>
  <form class="card filters" role="search">
    <label>Job <input name="job" list="jobs" value="${search.typed("job")}" placeholder="Any"></label>
    <datalist id="jobs">@for(var job : jobs)<option value="${job.name()}"></option>@endfor</datalist>
    <label>Status
      <select name="status">
        <option value="">Any</option>
        @for(String status : new String[] {"running", "unfinished", "failed", "stopped", "completed", "abandoned"})
          <option selected="${status.equalsIgnoreCase(search.typed("status"))}">${status}</option>
        @endfor
      </select>
    </label>
    <label>Parameter <input name="parameter" value="${search.typed("parameter")}" placeholder="text, or name=text"></label>
    <label>Since <input type="datetime-local" name="since" value="${search.typed("since")}"></label>
    <label>Until <input type="datetime-local" name="until" value="${search.typed("until")}"></label>
    <button class="primary">Search</button>
  </form>
  <section id="found" class="card" data-live>
    @if(found.items().isEmpty())
      <p class="empty">No run matches.</p>
    @else
      @template.parts.runTable(page = page, executions = found.items())
    @endif
    @if(found.next() != null)<p class="more"><a href="${found.next()}">Older runs</a></p>@endif
  </section>
`)
