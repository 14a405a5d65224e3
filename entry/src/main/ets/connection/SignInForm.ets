import { ActivityError } from '../app/ActivityError';
import { TextButton } from '../design/Buttons';
import { Card } from '../design/Containers';
import { Field, SwitchRow, TextBox } from '../design/Inputs';
import { Caption } from '../design/Texts';
import { Tone } from '../design/Theme';
import { Connection } from './Connection';
@ComponentV2
export struct SignInForm {
  @Param @Require connection: Connection;

  build() {
    Column({ space: 16 }) {
      Card({ title: $r('app.string.developer_login') }) {
        Field({
          label: $r('app.string.service_address'),
          value: this.connection.settings.serviceAddress,
          hint: 'https://agent.example.com',
          kind: InputType.URL,
          onEdit: (value: string) => {
            this.connection.settings.serviceAddress = value;
          },
        })
        Field({
          label: $r('app.string.login_address'),
          value: this.connection.settings.loginAddress,
          hint: 'https://login.example.com',
          kind: InputType.URL,
          onEdit: (value: string) => {
            this.connection.settings.loginAddress = value;
          },
        })
        Field({
          label: $r('app.string.username'),
          value: this.connection.username,
          onEdit: (value: string) => {
            this.connection.username = value;
          },
        })
        Field({
          label: $r('app.string.password'),
          value: this.connection.password,
          kind: InputType.Password,
          onEdit: (value: string) => {
            this.connection.password = value;
          },
          onDone: () => this.connection.signIn(),
        })
        ActivityError({ activity: this.connection.activity })
        Row() {
          TextButton({
            label: this.connection.activity.running ? $r('app.string.signing_in') : $r('app.string.sign_in'),
            tone: Tone.primary,
            large: true,
            active: this.connection.canSignIn,
            testId: 'sign-in',
            onTap: () => this.connection.signIn(),
          })
        }.width('100%')
        Caption({ text: $r('app.string.sign_in_note') })
      }
      Card({ title: $r('app.string.private_network') }) {
        SwitchRow({
          label: $r('app.string.private_http'),
          note: $r('app.string.private_http_note'),
          isOn: this.connection.settings.allowPrivateHttp,
          onSwitch: (isOn: boolean) => {
            this.connection.settings.allowPrivateHttp = isOn;
          },
        })
        TextBox({
          hint: $r('app.string.private_ca'),
          value: this.connection.settings.authorityPem,
          onEdit: (value: string) => {
            this.connection.settings.authorityPem = value;
          },
        })
      }
    }.width('100%');
  }
}
