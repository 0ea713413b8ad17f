import {
  Button,
  Cascader,
  DatePicker,
  Form,
  Input,
  InputNumber,
  Popconfirm,
  Radio,
  Select,
  Slider,
  Upload,
} from 'antd';
import { mount } from './form.jsx';

const options = (...labels) => labels.map((label) => ({ label, value: label }));
const places = [{ label: 'France', value: 'fr', children: options('Lyon', 'Paris') }];

function Order({ set }) {
  const [form] = Form.useForm();
  const send = ({ due, ...rest }) => set('sent')({ ...rest, due: due.format('YYYY-MM-DD') });
  const keep = (file) => {
    file.text().then(set('file'));
    return false;
  };
  return (
    <Form form={form} onFinish={send} initialValues={{ share: 20 }} style={{ width: 400 }}>
      <Form.Item label="Name" name="name">
        <Input />
      </Form.Item>
      <Form.Item label="Size" name="size">
        <Select options={options('Small', 'Large')} />
      </Form.Item>
      <Form.Item label="Tags" name="tags">
        <Select mode="multiple" options={options('red', 'green', 'blue')} />
      </Form.Item>
      <Form.Item label="Place" name="place">
        <Cascader options={places} />
      </Form.Item>
      <Form.Item label="Due" name="due">
        <DatePicker />
      </Form.Item>
      <Form.Item label="Count" name="count">
        <InputNumber />
      </Form.Item>
      <Form.Item label="Share" name="share">
        <Slider />
      </Form.Item>
      <Form.Item name="pay">
        <Radio.Group optionType="button" options={options('Card', 'Cash')} />
      </Form.Item>
      <Upload beforeUpload={keep}>
        <Button>Attach</Button>
      </Upload>
      <Popconfirm title="Sure?" onConfirm={form.submit}>
        <Button>Order</Button>
      </Popconfirm>
    </Form>
  );
}

mount(Order, {});
