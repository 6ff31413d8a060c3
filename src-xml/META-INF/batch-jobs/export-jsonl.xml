<?xml version="1.0" encoding="UTF-8"?>
<job id="export-jsonl" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.description" value="Writes a table or query as JSON Lines"/>
    <property name="nightshift.validator" value="transferParameters"/>
    <property name="nightshift.parameter.output" value="path; required; identifying; help=The file to write"/>
    <property name="nightshift.parameter.table" value="text; identifying; ignore-case; help=The table to export"/>
    <property name="nightshift.parameter.query" value="text; identifying; help=The query to export, instead of a table"/>
    <property name="nightshift.parameter.key" value="text; help=The columns to order and resume by, if not the primary key"/>
    <property name="nightshift.parameter.chunk" value="integer; default=1000; min=1; max=1000000; help=Rows per transaction"/>
    <property name="nightshift.parameter.overwrite" value="boolean; default=false; help=Replace an existing file"/>
    <property name="nightshift.parameter.rows-per-file" value="integer; min=1; help=Write numbered files with so many rows each"/>
    <property name="nightshift.parameter.data-source" value="text; identifying; help=The extra data source that has the table"/>
  </properties>
  <step id="export">
    <chunk item-count="#{jobParameters['chunk']}" skip-limit="0">
      <reader ref="jdbcCursorReader">
        <properties>
          <property name="table" value="#{jobParameters['table']}"/>
          <property name="query" value="#{jobParameters['query']}"/>
          <property name="key" value="#{jobParameters['key']}"/>
          <property name="data-source" value="#{jobParameters['data-source']}"/>
        </properties>
      </reader>
      <writer ref="jsonWriter">
        <properties>
          <property name="output" value="#{jobParameters['output']}"/>
          <property name="overwrite" value="#{jobParameters['overwrite']}"/>
          <property name="rows-per-file" value="#{jobParameters['rows-per-file']}"/>
        </properties>
      </writer>
      <!-- Nothing is skipped, but a failure is traced to its row. -->
      <skippable-exception-classes>
        <include class="io.nightshift.item.BadItemException"/>
      </skippable-exception-classes>
    </chunk>
  </step>
</job>
