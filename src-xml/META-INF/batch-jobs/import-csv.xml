<?xml version="1.0" encoding="UTF-8"?>
<job id="import-csv" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.description" value="Loads a CSV file into a table, exactly once"/>
    <property name="nightshift.validator" value="transferParameters"/>
    <property name="nightshift.parameter.input" value="path; required; identifying; help=The file, or a pattern such as in/*.csv"/>
    <property name="nightshift.parameter.table" value="text; required; identifying; ignore-case; help=The table to fill"/>
    <property name="nightshift.parameter.chunk" value="integer; default=1000; min=1; max=1000000; help=Rows per transaction"/>
    <property name="nightshift.parameter.skip-limit" value="integer; default=0; min=0; max=2147483647; help=How many bad rows may be set aside as rejects"/>
    <property name="nightshift.parameter.partitions" value="integer; default=1; min=1; max=64; help=How many parts of the file are loaded at once"/>
    <property name="nightshift.parameter.mode" value="text; default=insert; one-of=insert|upsert; help=Whether a row with a known key is an error or an update"/>
    <property name="nightshift.parameter.key" value="text; help=The unique columns on which an upsert matches, if not the primary key"/>
    <property name="nightshift.parameter.create" value="boolean; default=false; help=Make a missing table, with text columns"/>
    <property name="nightshift.parameter.header" value="boolean; default=true; help=Whether the file has a row of column names"/>
    <property name="nightshift.parameter.header-line" value="integer; min=1; help=The line of the column names, if it is not found"/>
    <property name="nightshift.parameter.columns" value="text; help=The column names of a file without a header"/>
    <property name="nightshift.parameter.ignore-columns" value="text; help=Columns of the file that are not to be stored"/>
    <property name="nightshift.parameter.encoding" value="text; default=UTF-8; fixed; help=The character set of the file"/>
    <property name="nightshift.parameter.separator" value="text; help=The character between fields, or tab, if it is not found"/>
    <property name="nightshift.parameter.decimal" value="text; fixed; one-of=.|,|point|comma; help=The decimal mark, if the numbers do not show it"/>
    <property name="nightshift.parameter.date-format" value="text; fixed; help=A pattern such as dd/MM/yyyy, if the dates do not show their order"/>
    <property name="nightshift.parameter.time-zone" value="text; fixed; help=The zone of times without an offset, such as UTC"/>
    <property name="nightshift.parameter.empty-rows" value="text; one-of=skip|keep; help=Whether an empty row is passed over, as by default, or is a row of NULLs"/>
    <property name="nightshift.parameter.unnamed-columns" value="text; default=reject; one-of=reject|skip|keep; help=What to do with values in a column that has no name in the header"/>
    <property name="nightshift.parameter.totals" value="text; default=reject; one-of=reject|skip|keep; help=What to do with a row that adds up the rows above it"/>
    <property name="nightshift.parameter.footnotes" value="text; default=reject; one-of=reject|keep; help=What to do with a row that is only a sentence in its first cell"/>
    <property name="nightshift.parameter.ignore-lines" value="text; help=A regular expression for the start of lines that are no rows, such as # or Total"/>
    <property name="nightshift.parameter.accept-changed" value="boolean; default=false; help=Resume although the committed part of the file has changed"/>
    <property name="nightshift.parameter.max-record-size" value="integer; min=1; help=The most characters in one record, if more than 8000000"/>
    <property name="nightshift.parameter.max-unpacked-size" value="integer; min=1; help=The most bytes to which the file may unpack"/>
    <property name="nightshift.parameter.data-source" value="text; identifying; help=The extra data source that has the table"/>
  </properties>
  <step id="load">
    <properties>
      <property name="nightshift.partitions" value="#{jobParameters['partitions']}"/>
    </properties>
    <chunk item-count="#{jobParameters['chunk']}" skip-limit="#{jobParameters['skip-limit']}">
      <reader ref="csvReader">
        <properties>
          <property name="input" value="#{jobParameters['input']}"/>
          <property name="decimal" value="#{jobParameters['decimal']}"/>
          <property name="date-format" value="#{jobParameters['date-format']}"/>
          <property name="time-zone" value="#{jobParameters['time-zone']}"/>
          <property name="ignore-lines" value="#{jobParameters['ignore-lines']}"/>
          <property name="accept-changed" value="#{jobParameters['accept-changed']}"/>
          <property name="max-record-size" value="#{jobParameters['max-record-size']}"/>
          <property name="max-unpacked-size" value="#{jobParameters['max-unpacked-size']}"/>
          <property name="encoding" value="#{jobParameters['encoding']}"/>
          <property name="separator" value="#{jobParameters['separator']}"/>
          <property name="header" value="#{jobParameters['header']}"/>
          <property name="header-line" value="#{jobParameters['header-line']}"/>
          <property name="columns" value="#{jobParameters['columns']}"/>
          <property name="empty-rows" value="#{jobParameters['empty-rows']}"/>
          <property name="unnamed-columns" value="#{jobParameters['unnamed-columns']}"/>
          <property name="totals" value="#{jobParameters['totals']}"/>
          <property name="part" value="#{partitionPlan['part']}"/>
        </properties>
      </reader>
      <processor ref="tableConverter">
        <properties>
          <property name="table" value="#{jobParameters['table']}"/>
          <property name="data-source" value="#{jobParameters['data-source']}"/>
          <property name="mode" value="#{jobParameters['mode']}"/>
          <property name="create" value="#{jobParameters['create']}"/>
          <property name="ignore-columns" value="#{jobParameters['ignore-columns']}"/>
          <property name="footnotes" value="#{jobParameters['footnotes']}"/>
        </properties>
      </processor>
      <writer ref="jdbcWriter">
        <properties>
          <property name="table" value="#{jobParameters['table']}"/>
          <property name="data-source" value="#{jobParameters['data-source']}"/>
          <property name="mode" value="#{jobParameters['mode']}"/>
          <property name="key" value="#{jobParameters['key']}"/>
        </properties>
      </writer>
      <skippable-exception-classes>
        <include class="io.nightshift.item.BadItemException"/>
      </skippable-exception-classes>
    </chunk>
    <partition>
      <mapper ref="csvPartitionMapper">
        <properties>
          <property name="input" value="#{jobParameters['input']}"/>
          <property name="partitions" value="#{jobParameters['partitions']}"/>
          <property name="encoding" value="#{jobParameters['encoding']}"/>
          <property name="separator" value="#{jobParameters['separator']}"/>
          <property name="header" value="#{jobParameters['header']}"/>
          <property name="header-line" value="#{jobParameters['header-line']}"/>
          <property name="max-record-size" value="#{jobParameters['max-record-size']}"/>
          <property name="max-unpacked-size" value="#{jobParameters['max-unpacked-size']}"/>
        </properties>
      </mapper>
    </partition>
  </step>
</job>
