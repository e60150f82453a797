<plan_classes>
  <!-- One task on several cores. -->
  <plan_class>
    <name>mt</name>
    <min_ncpus>2</min_ncpus>
    <max_threads>8</max_threads>
    <nthreads_cmdline/>
  </plan_class>
  <!-- For a default build with CUDA 13: compute capability 7.5 and up, as 100 * major + minor.
       Lower both minimums to match a build with an older toolkit. -->
  <plan_class>
    <name>cuda</name>
    <gpu_type>nvidia</gpu_type>
    <cuda/>
    <min_nvidia_compcap>705</min_nvidia_compcap>
    <min_cuda_version>13000</min_cuda_version>
    <min_gpu_ram_mb>950</min_gpu_ram_mb>
    <cpu_frac>0.01</cpu_frac>
  </plan_class>
</plan_classes>
