@param String base
@param String styles
@param String title
@param String message
@template.parts.bare(base = base, styles = styles, title = title, body = @`
  <p>${message}</p>
  <p><a href="${base}">Go to the overview</a></p>
`)
