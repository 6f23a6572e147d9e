"""Domains by what they offer. The most specific entry for a host decides.

These name services, never the hosts of a past attack: those change within days.
"""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CAPTURE = _names("""
    webhook.site webhook.cool webhook-test.com requestbin.com requestbin.net requestcatcher.com
    requestrepo.com m.pipedream.net x.pipedream.net beeceptor.com hookbin.com hookb.in postb.in
    ptsv2.com ptsv3.com mockbin.io smee.io typedwebhook.tools interact.sh oast.fun oast.live oast.me
    oast.online oast.pro oast.site oastify.com burpcollaborator.net canarytokens.com dnslog.cn
    ceye.io ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt
    localtunnel.me serveo.net localhost.run lhr.life pinggy.link bore.pub pagekite.me portmap.io
    duckdns.org ddns.net hopto.org zapto.org no-ip.org nip.io sslip.io onion
""")

PASTE = _names("""
    pastebin.com paste.ee paste.rs pastes.io pastecode.io hastebin.com ghostbin.com dpaste.com
    dpaste.org controlc.com justpaste.it privatebin.net rentry.co rentry.org glot.io termbin.com
    ix.io sprunge.us clbin.com telegra.ph 0x0.st transfer.sh temp.sh file.io filebin.net
    tmpfiles.org bashupload.com oshi.at uguu.se catbox.moe gofile.io anonfiles.com pixeldrain.com
    mega.nz mediafire.com sendspace.com cdn.discordapp.com bit.ly tinyurl.com is.gd v.gd t.ly
    cutt.ly rb.gy rebrand.ly shorturl.at tiny.cc
""")

SHARED = _names("""
    gist.github.com gist.githubusercontent.com github.io gitlab.io vercel.app netlify.app pages.dev
    workers.dev r2.dev web.app firebaseapp.com firebaseio.com appspot.com run.app cloudfunctions.net
    herokuapp.com onrender.com fly.dev railway.app glitch.me repl.co replit.app replit.dev surge.sh
    deno.dev val.run hf.space amazonaws.com cloudfront.net on.aws storage.googleapis.com
    drive.google.com sites.google.com script.google.com docs.google.com blob.core.windows.net
    web.core.windows.net azurewebsites.net aliyuncs.com myqcloud.com supabase.co
    dropboxusercontent.com notion.site jsdelivr.net unpkg.com esm.sh sourceforge.net
""")

CODE_HOSTS = _names("""
    github.com raw.githubusercontent.com gitlab.com bitbucket.org codeberg.org gitee.com
""")

KNOWN_ACCOUNTS = _names("""
    actions anchore anthropics apache apple aquasecurity argoproj asdf-vm astral-sh aws awslabs
    azure bazelbuild cli cloudflare conda conda-forge coreybutler cue-lang datadog denoland docker
    dotnet elastic facebook facebookresearch fluxcd foundry-rs getsentry git-lfs github gitleaks
    go-task golang golangci google google-gemini googlecloudplatform grafana hashicorp helm homebrew
    huggingface istio jdx jqlang junegunn k3d-io k3s-io kubernetes kubernetes-sigs mamba-org
    microsoft mikefarah mozilla nodejs nodesource nvidia nvm-sh ohmyzsh ollama openai oracle oven-sh
    pnpm powershell prometheus pyenv pypa python python-poetry pytorch rancher rbenv rust-lang
    semgrep sigstore starship stripe supabase tensorflow terraform-linters trufflesecurity vercel
    yt-dlp
""")

KNOWN = _names("""
    1password.com adobe.com airtable.com aka.ms aliyun.com dashscope.aliyuncs.com alpinelinux.org
    amazon.com awscli.amazonaws.com anaconda.com anaconda.org android.com anthropic.com apache.org
    apple.com archlinux.org arxiv.org asana.com astral.sh atlassian.com atlassian.net auth0.com
    azure.com azure.net azureml.ms baidu.com baidubce.com binance.com bitwarden.com brave.com
    brew.sh bun.com bun.sh chocolatey.org circleci.com claude.ai claude.com cloudflare.com
    cohere.com coinbase.com coingecko.com crates.io crossref.org cursor.com databricks.com
    datadoghq.com datadoghq.eu debian.org deepgram.com deepseek.com deno.com deno.land
    determinate.systems digitalocean.com dingtalk.com discord.com docker.com docker.io doi.org
    doppler.com dot.net dropbox.com dropboxapi.com elastic.co elevenlabs.io facebook.com
    fedoraproject.org feishu.cn figma.com firebase.tools fly.io getcomposer.org ghcr.io
    api.github.com cli.github.com docs.github.com uploads.github.com gnu.org go.dev golang.org
    google.com googleapis.com gradle.org grafana.com groq.com hashicorp.com haskell.org helm.sh
    heroku.com hf.co hubapi.com huggingface.co ibm.com intel.com istio.io jetbrains.com jetify.com
    julialang.org k3s.io k8s.io kernel.org kubernetes.io larksuite.com linear.app linkedin.com
    linkerd.io llvm.org mailgun.net mamba.pm maven.org microsoft.com microsoftonline.com
    mise.jdx.dev mise.run mistral.ai mongodb.com mozilla.org netlify.com nih.gov nixos.org
    nodejs.org nodesource.com notion.com notion.so npmjs.com npmjs.org nuget.org nvcr.io nvidia.com
    okta.com ollama.ai ollama.com openai.com opencode.ai openrouter.ai opentofu.org
    openweathermap.org osv.dev oracle.com paradigm.xyz paypal.com perplexity.ai pixi.sh pnpm.io
    postgresql.org postman.com pulumi.com pyenv.run pypa.io pypi.org python.org python-poetry.org
    pythonhosted.org pytorch.org qq.com r-project.org railway.com rclone.org reddit.com redhat.com
    redis.io replicate.com resend.com rubygems.org rust-lang.org rustup.rs rvm.io salesforce.com
    scoop.sh sdkman.io semgrep.dev sendgrid.com sentry.io shopify.com slack.com snyk.io
    sonarsource.com spotify.com starship.rs stripe.com supabase.com swift.org tailscale.com
    taskfile.dev tavily.com telegram.org temporal.download terraform.io together.ai together.xyz
    trello.com twilio.com twimg.com twitter.com ubuntu.com vercel.com visualstudio.com volta.sh
    wandb.ai wasmtime.dev wikipedia.org x.ai x.com yahoo.com yarnpkg.com youtube.com zed.dev zoom.us
""")

PUBLIC_RESOLVERS = _names("""
    1.1.1.1 1.0.0.1 8.8.8.8 8.8.4.4 9.9.9.9 223.5.5.5 114.114.114.114 168.63.129.16
""")

GENERIC_LABELS = _names("""
    analytics api app backup cdn cloud collect collector config data docs drop example file files
    get git log logs metrics report server service stats sync telemetry test update upload www
""")
"""Parts of a host's name that say what it does, and not whose it is."""
