<plan_classes>
  <!-- Linux. Only a plan class can keep a program from hosts whose glibc is too old for it, so even
       the plain version has one. min_libc_version is 100 * major + minor: 2.36 is Debian 12's, and
       starsieve-server-check says if a bundle needs more. -->
  <plan_class>
    <name>cpu</name>
    <min_libc_version>236</min_libc_version>
  </plan_class>
  <!-- One task on several cores. -->
  <plan_class>
    <name>mt</name>
    <min_libc_version>236</min_libc_version>
    <min_ncpus>2</min_ncpus>
    <max_threads>8</max_threads>
    <nthreads_cmdline/>
  </plan_class>
  <!-- For a default build with CUDA 13: compute capability 7.5 and up, as 100 * major + minor.
       Lower both minimums to match a build with an older toolkit. -->
  <plan_class>
    <name>cuda</name>
    <min_libc_version>236</min_libc_version>
    <gpu_type>nvidia</gpu_type>
    <cuda/>
    <min_nvidia_compcap>705</min_nvidia_compcap>
    <min_cuda_version>13000</min_cuda_version>
    <min_gpu_ram_mb>950</min_gpu_ram_mb>
    <cpu_frac>0.01</cpu_frac>
    <!-- As in a bundle's app_info.xml. From cpu_frac alone, the server reserves nearly a core. -->
    <avg_ncpus>0.25</avg_ncpus>
  </plan_class>

  <!-- Windows has no glibc to ask for. Its version for one core needs no class. -->
  <plan_class>
    <name>mt_windows</name>
    <min_ncpus>2</min_ncpus>
    <max_threads>8</max_threads>
    <nthreads_cmdline/>
  </plan_class>
</plan_classes>
