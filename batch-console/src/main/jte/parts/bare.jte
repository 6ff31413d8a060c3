@import gg.jte.Content
@param String base
@param String styles
@param String title
@param Content body
<!DOCTYPE html>
<html lang="en">
<head>
  @template.parts.head(title = title)
  $unsafe{"<style>" + styles + "</style>"}
</head>
<body class="bare">
<main class="card">
  @template.parts.brand(base = base)
  <h1>${title}</h1>
  ${body}
</main>
</body>
</html>
