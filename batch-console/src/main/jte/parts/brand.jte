@param String base
<a class="brand" href="${base}"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="M21 14.5A9.5 9.5 0 1 1 9.5 3a7.5 7.5 0 0 0 11.5 11.5z"/></svg>Nightshift</a>
