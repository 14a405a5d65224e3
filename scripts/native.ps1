# "npm run native" for PowerShell: ./scripts/native.ps1 -Action har
param(
  [Parameter(Mandatory = $true)][string]$Action,
  [string]$Tools,
  [string]$Project
)

$ErrorActionPreference = 'Stop'
$options = @()
if ($Tools) { $options += '--tools', $Tools }
if ($Project) { $options += '--project', $Project }

& node (Join-Path $PSScriptRoot 'task.mjs') scripts/native/native.ts $Action @options
exit $LASTEXITCODE
