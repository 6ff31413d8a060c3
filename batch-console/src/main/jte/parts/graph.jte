@import io.nightshift.console.internal.pages.*
@param RunModel run
<svg class="graph" width="${run.graph().width()}" height="${run.graph().height()}" role="group" aria-label="The job's flow">
  <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
  @for(Graph.Line line : run.graph().lines())
    <path class="edge" d="${line.path()}" marker-end="url(#arrow)"/>
    <text class="on" x="${line.labelX()}" y="${line.labelY()}">${line.label()}</text>
  @endfor
  @for(Graph.Box box : run.graph().boxes())
    <g class="node ${run.stateOf(box.id())}" transform="translate(${box.x()} ${box.y()})">
      <title>${box.id()}</title>
      <rect width="${Graph.BOX_WIDTH}" height="${Graph.BOX_HEIGHT}" rx="${box.decision() ? 26 : 9}"/>
      <text x="14" y="22">${box.label()}</text>
      <text x="14" y="39" class="caption">${run.captionOf(box)}</text>
    </g>
  @endfor
</svg>
