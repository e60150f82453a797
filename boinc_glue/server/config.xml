<!-- For the project's config.xml. -->
<config>
  <!-- Without it, one host can supply both results of a quorum, and so validate itself. -->
  <one_result_per_user_per_wu>1</one_result_per_user_per_wu>
</config>
