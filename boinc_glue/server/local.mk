serverdir = $(pkgdatadir)/server
serverbindir = $(serverdir)/bin
servertemplatesdir = $(serverdir)/templates

dist_server_DATA = boinc_glue/server/config.xml boinc_glue/server/daemons.xml \
  boinc_glue/server/plan_class_spec.xml boinc_glue/server/version.xml
dist_servertemplates_DATA = boinc_glue/server/templates/starsieve_in.xml \
  boinc_glue/server/templates/starsieve_out.xml
dist_serverbin_SCRIPTS = boinc_glue/server/bin/starsieve-server-assimilate \
  boinc_glue/server/bin/starsieve-server-compare boinc_glue/server/bin/starsieve-server-init \
  boinc_glue/server/bin/starsieve-server-check boinc_glue/server/bin/starsieve-server-stage
dist_serverbin_DATA = boinc_glue/server/bin/starsieve-server-lib.sh
