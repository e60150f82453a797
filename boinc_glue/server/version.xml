<version>
  <file>
    <physical_name>starsieve_8.00_x86_64-pc-linux-gnu</physical_name>
    <main_program/>
  </file>
  <!-- A dynamically linked program does not carry this for the server to find. -->
  <api_version>7.20.5</api_version>
</version>
