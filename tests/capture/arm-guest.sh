#!/bin/sh
# Runs the capture script on a real AArch64 kernel, with two NUMA nodes, an SMMU and cgroup version 2.
# usage: arm-guest.sh TDCHECK GUEST
# `GUEST FOLDER` boots the kernel, runs FOLDER/run.sh there as root, and brings back what that leaves.
. tests/packaging/harness.sh
tdcheck=$(realpath "$1")
if [ ! -x "$2" ]; then
    echo "skipped: there is no $2 to boot the guest; name one with ARM_GUEST"
    exit 77
fi
job=$work/job
mkdir "$job" "$job/command" "$job/service"
# Large blocks: under emulation, the samples of short system calls land on the svc instruction, in user code.
"$tdcheck" capture --seconds 6 -- taskset -c 0 dd if=/dev/zero of=/dev/null bs=8M >"$job/command/capture.sh"
"$tdcheck" capture --seconds 4 --pid 99999 >"$job/service/capture.sh"
cat >"$job/run.sh" <<'END'
(cd command && sh capture.sh >said 2>&1)
echo +cpu +memory >/sys/fs/cgroup/cgroup.subtree_control
mkdir /sys/fs/cgroup/service
echo 20000 100000 >/sys/fs/cgroup/service/cpu.max
echo 500M >/sys/fs/cgroup/service/memory.max
sh -c 'echo $$ >/sys/fs/cgroup/service/cgroup.procs; md5sum /dev/zero & wait' &
cd service && sed -i "s/pid=99999/pid=$!/" capture.sh && sh capture.sh >said 2>&1
END
"$2" "$job" || exit

diagnose() {
    cat "$job/$1/said"
    "$tdcheck" -f json --fail-on never "$job/$1"/tdcheck-*.tar.gz >result.json
    holds '.context.arch == "aarch64" and (.inputs | all(.error == null))'
    tar -xzOf "$job/$1"/tdcheck-*.tar.gz | grep -Eo '\bffff[0-9a-f]{12}\b' >addresses
    ends_with 1 grep -v '^ffff800000\|^ffffffffff' addresses
}

a_command_gives_its_kernel_time_and_the_settings() {
    diagnose command
    holds '.metrics["profile.kernel"].value > 75'
    holds '.settings | map_values(.text) | .page_size == "4096" and .lse == "yes" and .iommu == "strict"
        and .clock_source == "arch_sys_counter"'
    tar -xzOf "$job"/command/tdcheck-*.tar.gz | grep -q '^memory_by_node: N0='
}

a_throttled_service_gives_its_quota_and_its_waits() {
    diagnose service
    holds '.metrics | .["cgroup.quota"].value == 0.2 and .["cgroup.throttled"].value > 50 and .["pressure.cpu"]'
    holds '.settings | .processes.value == 2 and .memory_limit.value == 524288000'
    tar -xzOf "$job"/service/tdcheck-*.tar.gz | grep -q 'md5sum.*PERF_RECORD_SWITCH IN'
}

check 'a command gives its kernel time, and the settings' a_command_gives_its_kernel_time_and_the_settings
check 'a throttled service gives its quota and its waits' a_throttled_service_gives_its_quota_and_its_waits
finish arm-guest
