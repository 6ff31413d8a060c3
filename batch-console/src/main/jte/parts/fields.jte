@import io.nightshift.console.internal.pages.ParameterForm
@import io.nightshift.parameter.ParameterSpec
@import io.nightshift.spi.Passwords
@param java.util.List<ParameterSpec> specs
@param ParameterForm form
@param java.util.Map<String, String> inherited = null
@for(ParameterSpec spec : specs)
  !{
    String field = ParameterForm.PREFIX + spec.name();
    String otherwise = spec.defaultValue().map(value -> Passwords.maskParameter(spec.name(), value)).orElse("");
    otherwise = inherited == null ? otherwise : inherited.getOrDefault(spec.name(), otherwise);
    boolean required = inherited == null && spec.isRequired() && spec.defaultValue().isEmpty() && !spec.isDaily();
  }
  <label>
    <span>${spec.name()} <small>${ParameterForm.traits(spec)}</small></span>
    @if(spec.isSecret() || ParameterForm.choices(spec).isEmpty())
      <input type="${ParameterForm.inputType(spec)}" name="${field}" value="${spec.isSecret() ? "" : form.typed(field)}" placeholder="${otherwise}" required="${required}" autocomplete="off">
    @else
      <select name="${field}" required="${required}">
        <option value="" label="${otherwise.isEmpty() ? " " : otherwise + (inherited == null ? " (default)" : " (as before)")}"></option>
        @for(String choice : ParameterForm.choices(spec))<option selected="${choice.equals(form.typed(field))}">${choice}</option>@endfor
      </select>
    @endif
    @if(!spec.help().isEmpty())<small>${spec.help()}</small>@endif
  </label>
@endfor
