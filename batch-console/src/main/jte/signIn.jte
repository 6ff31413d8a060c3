@param String base
@param String styles
@param String destination
@param boolean failed
@template.parts.bare(base = base, styles = styles, title = "Sign in", body = @`
  @if(failed)<p class="alert" role="alert">That is not this server's token.</p>@endif
  <form method="post" action="${base}login" class="fields">
    <input type="hidden" name="to" value="${destination}">
    <label>Token <input type="password" name="token" autocomplete="current-password" required autofocus></label>
    <button class="primary">Sign in</button>
  </form>
  <p class="muted">It is in <code>NIGHTSHIFT_TOKEN</code>, or <code>nightshift serve</code> printed it when it started.</p>
`)
