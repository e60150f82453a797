<!-- For the project's config.xml. -->
<daemons>
  <daemon>
    <cmd>script_validator --app starsieve --init_script starsieve-server-init --compare_script starsieve-server-compare</cmd>
  </daemon>
  <daemon>
    <cmd>script_assimilator --app starsieve --script starsieve-server-assimilate</cmd>
  </daemon>
</daemons>
