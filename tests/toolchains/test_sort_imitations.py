"""The imitations of unstable sorts, against the libraries that they imitate."""

import random
import subprocess

import pytest

from conformance.imitations.sorts import dotnet_order, libstdcxx_order

pytestmark = pytest.mark.toolchain

CPP = """
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>
#ifndef __GLIBCXX__
#error this is not libstdc++
#endif
int main() {
    for (int n; std::cin >> n; std::cout << "\\n") {
        std::vector<double> keys(n);
        for (double& key : keys) std::cin >> key;
        std::vector<int> order(n);
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(), [&](int a, int b) { return keys[a] < keys[b]; });
        for (int i : order) std::cout << i << " ";
    }
}
"""
CSHARP = """
while (Console.ReadLine() is string line) {
    var keys = line.Split(' ').Skip(1).Select(double.Parse).ToArray();
    var order = Enumerable.Range(0, keys.Length).ToList();
    var alongside = order.ToArray();
    order.Sort((a, b) => keys[a].CompareTo(keys[b]));
    Array.Sort(keys, alongside);
    Console.WriteLine(string.Join(" ", order));
    Console.WriteLine(string.Join(" ", alongside));
}
"""
PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net8.0</TargetFramework><RollForward>Major</RollForward>
<ImplicitUsings>enable</ImplicitUsings><UseAppHost>false</UseAppHost>
<InvariantGlobalization>true</InvariantGlobalization>
</PropertyGroup></Project>"""


def tied_keys():
    """Rising and then falling keys drive both sorts into their heap sorts."""
    draw = random.Random(0)
    for n in [*range(1, 70), 128, 300, *range(1000, 3000, 500)]:
        for values in (1, 2, 5, n):
            keys = [draw.randrange(values) for _ in range(n)]
            rising = sorted(keys)
            yield from (keys, rising, rising[::-1], rising[::2] + rising[1::2][::-1])
            yield rising[1:] + rising[:1]


KEYS = list(tied_keys())


def orders_from(*command):
    lines = "".join(" ".join(map(str, [len(keys), *keys])) + "\n" for keys in KEYS)
    printed = subprocess.check_output(command, input=lines, text=True)
    return [[int(word) for word in line.split()] for line in printed.splitlines()]


def differing(imitation, orders):
    return [keys for keys, order in zip(KEYS, orders, strict=True) if imitation(keys) != order]


def test_libstdcxx(tmp_path):
    (tmp_path / "sort.cpp").write_text(CPP)
    subprocess.run(["g++", "sort.cpp", "-o", "sort"], cwd=tmp_path, check=True)
    assert len(differing(libstdcxx_order, orders_from(tmp_path / "sort"))) == 0


def test_dotnet(tmp_path):
    (tmp_path / "Sort.cs").write_text(CSHARP)
    (tmp_path / "Sort.csproj").write_text(PROJECT)
    build = ["dotnet", "build", "--disable-build-servers", "-o", "out"]
    subprocess.run(build, cwd=tmp_path, check=True)
    orders = orders_from("dotnet", tmp_path / "out/Sort.dll")
    assert len(differing(dotnet_order, orders[::2])) == 0, "List.Sort"
    assert len(differing(dotnet_order, orders[1::2])) == 0, "Array.Sort"
