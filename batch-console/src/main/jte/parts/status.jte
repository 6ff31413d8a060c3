@param String word
<span class="status ${word}">${word}</span>
