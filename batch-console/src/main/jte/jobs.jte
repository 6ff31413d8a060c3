@import io.nightshift.console.internal.pages.Page
@import io.nightshift.operations.*
@param Page page
@param java.util.List<JobDescription> jobs
@param java.util.Map<String, JobStatistics> statistics
@template.parts.layout(page = page, title = "Jobs", section = "Jobs", body = @`
  <div class="title"><h1>Jobs</h1></div>
  <section id="all" class="card scroll" data-live>
    <table>
      <thead><tr><th>Job</th><th>What it does</th><th>Now</th><th>Last success</th><th class="n">Took</th></tr></thead>
      <tbody>
      @for(JobDescription job : jobs)
        !{JobStatistics standing = statistics.getOrDefault(job.id(), new JobStatistics(job.id(), 0, 0, null, null));}
        <tr>
          <td class="nowrap"><a href="${page.job(job.name())}">${job.name()}</a></td>
          <td class="muted">${job.problem() == null ? job.description() : job.problem()}</td>
          <td class="nowrap">
            @if(job.problem() != null)@template.parts.status("broken")@endif
            @if(standing.running() > 0)<span class="status running">${standing.running()} running</span>@endif
            @if(standing.failed() > 0)<span class="status failed">${standing.failed()} failed</span>@endif
          </td>
          <td class="nowrap">${standing.lastSuccess() == null ? "–" : page.relative(standing.lastSuccess())}</td>
          <td class="n">${standing.lastDuration() == null ? "–" : Page.duration(standing.lastDuration())}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
`)
