@import io.nightshift.console.internal.pages.*
@param io.nightshift.explore.StepSummary step
@param Timeline line
<td>@template.parts.status(Page.word(step.status()))</td>
<td class="n">${Page.number(step.counts().read())}</td>
<td class="n">${Page.number(step.counts().written())}</td>
<td class="n">${Page.number(step.counts().filtered())}</td>
<td class="n">${Page.number(step.counts().skipped())}</td>
<td class="n">${Page.duration(step.duration())}</td>
<td class="span"><svg aria-hidden="true"><rect class="bar ${Page.word(step.status())}" x="${line.x(step.startedAt())}" width="${line.width(step.startedAt(), step.duration())}" height="100%" rx="3"/></svg></td>
